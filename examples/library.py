"""Using journal as a library: play, undo, look back, and read the events."""

import tempfile
from pathlib import Path

import projections
from journal import Refused, Store

with (
    tempfile.TemporaryDirectory() as folder,
    Store(Path(folder, "a.journal"), create=True) as store,
):
    campaign = store.create("The Papacy Affair")
    campaign.do({"type": "character.add", "name": "Ada", "abilities": {"toughness": 2}})
    blow = campaign.do({"type": "damage", "name": "Ada", "amount": 7, "reason": "a falling tile"})
    campaign.undo("it missed")

    print("Now:", projections.health(campaign)["Ada"]["health"])
    print("Then:", projections.health(campaign, at=blow.seq)["Ada"]["health"])
    for seq, event in campaign.events("damage.applied", live=False):
        print("Entry", seq, event)
    try:
        campaign.seen_by("Ada").do({"type": "heal", "name": "Ada", "amount": 5})
    except Refused as refusal:
        print(refusal.message)
    print(campaign.verify().receipt)
