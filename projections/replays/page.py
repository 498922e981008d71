"""A replay for its script: as JSON for a page, or as one file that needs no server."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment

from journal import Campaign
from projections.recaps.page import environment, stylesheet
from projections.replays.compose import replay
from projections.replays.model import Replay
from projections.wording.card_marks import marking

TEMPLATES = Path(__file__).with_name("templates")
_START = 'mount(document.getElementById("replay"), JSON.parse(document.getElementById("frames").textContent), { whole: true });'


def marked_replay(campaign: Campaign, **wanted: Any) -> Replay:
    """With the cards in its lines marked, so that the script can draw them."""
    with marking():
        return replay(campaign, **wanted)


@cache
def _templates() -> Environment:
    return environment(TEMPLATES)


def playable(shown: Replay) -> bytes:
    """With `drawn`: each card's markup, whole and as it stands in a sentence."""
    draw: Any = _templates().get_template("cards.html").module
    drawn = {face.code: [str(draw.card(face)), str(draw.inline(face))] for face in shown.cards}
    return msgspec.json.encode(msgspec.structs.asdict(shown) | {"drawn": drawn})


@cache
def _script() -> str:
    return re.sub(r"(?m)^export ", "", (TEMPLATES / "player.js").read_text("utf-8")) + _START


def policy() -> str:
    """The file may run its own script, and reach nothing."""
    digest = b64encode(sha256(_script().encode()).digest()).decode()
    return f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:"


def html(shown: Replay, story: str | None = None) -> str:
    """`story` is the address of a page to go back to."""
    return (
        _templates()
        .get_template("replay.html")
        .render(
            replay=shown,
            story=story,
            frames=playable(shown).decode().replace("<", "\\u003c"),
            emblems={face.emblem for face in shown.cards},
            stylesheet=stylesheet(),
            script=_script(),
            policy=policy(),
        )
    )
