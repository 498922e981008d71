"""An honest game with something of everything, and a forger who mends the chain."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from pathlib import Path
from random import Random
from unittest.mock import patch

from journal import Damaged, Refused, Store
from journal.log.writer import Writer
from journal.meta import commands as meta
from journal.meta.notebook.commands import CloseThread, OpenThread, ReopenThread
from journal.rules.godwar.cards import DECK
from journal.rules.shared.commands import Copy, Gain, Note, Recall, Retire, Reveal
from journal.simulation.random_play import Player
from journal.simulation.systems import random_play_of
from projections.wording.spelling import as_json
from tests.harness import Table
from tests.journal.tampering import chain_of, compact, digest, parts_of


def honest_game(store, system, seed, steps, *, open_dealing=True):
    """Random play with seats, cuts, disclosures, and more going back than is usual."""
    random = Random(seed)
    secrets = patch.object(Writer, "_new_secret", lambda _: random.randbytes(32).hex())
    playing = Player(campaign := store.create(f"Honest {system} {seed}", system, seed=seed), seed)

    def play(_):
        playing.open()
        heroes = [name for name, one in campaign.status().characters.items() if not one.npc]
        campaign.do(meta.AddSeat("Gil", (heroes[0],)))
        if open_dealing:
            campaign.do(meta.SetDealing("open"))
        set_up = len(campaign)
        for _ in range(steps):
            if random.random() < 0.15:
                with suppress(Refused):
                    _something_else(campaign, random, set_up, open_dealing)
            else:
                playing.step()

    with secrets:
        campaign.batch(play)
    return campaign


def with_the_rarer_moves(campaign):
    """What random play may not come to in a hundred games."""
    hero = next(member.name for member in campaign.roster() if not member.retired)
    for command in (
        Gain(hero, "rope"),
        Copy(hero, "Twin", hidden=True),
        OpenThread("Who?", ("Twin",)),
        Retire("Twin"),
        Recall("Twin"),
    ):
        campaign.do(command)
    thread = campaign.notebook().open_threads[-1]
    note = campaign.do(Note("Psst.", secret=True)).seq
    for command in (
        CloseThread(thread.id),
        ReopenThread(thread.id),
        meta.Reword(thread.opened, "Why?"),
        meta.Share(note),
        meta.Reword(note, "Hush."),
        meta.Reword(note, "Hush!", retract=True),
        meta.Undo("too loud"),
    ):
        campaign.do(command)
    return campaign


def _something_else(campaign, random, set_up, open_dealing):
    table = campaign.status()
    name = random.choice(table.roster).name
    recent = [entry.seq for entry in islice(campaign.line(len(campaign)), 15) if entry.seq > set_up]
    seq, dealing = random.choice(recent or [set_up]), campaign.dealing()
    if dealing.open and not dealing.used and dealing.not_cut and random.random() < 0.8:
        campaign.seen_by(random.choice(dealing.not_cut)).do(meta.Cut(f"word {table.entries}"))
        return
    moves = [meta.DiscloseSheet(name), meta.EndSession(), meta.StartSession()]
    moves += [meta.AddSeat("Yara", (name,)), meta.SetSeat("Yara"), meta.RevokeSeat("Yara")]
    moves += [Reveal(member.name) for member in table.roster if member.hidden][:1]
    if campaign.system == "godwar":  # so that someone comes to a death draw
        sturdy = [(n, one) for n, one in table.characters.items() if one.condition == "standing"]
        for victim, one in sturdy[:1]:
            amount = one.health + 10 * one.sheet.abilities.get("toughness", 1) - 1
            moves.append({"type": "damage", "name": victim, "amount": max(1, amount)})
    if open_dealing and (not dealing.open or random.random() < 0.1):
        moves.append(meta.SetDealing("sealed" if dealing.open else "open"))
    if recent:
        same = as_json(campaign.as_meant(seq))
        moves += [meta.Amend(seq, drop=True), meta.Amend(seq, same), meta.Undo()]
        moves += [meta.Rewind(seq, keep_notes=True)] * (random.random() < 0.3)
    if not table.in_round:
        moves += [meta.EndSession()] * 4
    campaign.do(random.choice(moves))


class Forger:
    """Changes one value of one event in an export, and works the hashes out anew."""

    def __init__(self, rows, random):
        self.rows, self.random = rows, random
        self.places = defaultdict(list)  # by type of event: entry, part, and position in the part
        self._digests = []
        for seq, row in enumerate(rows, 1):
            parts = json.loads(row)["parts"]
            self._digests.append([digest(part) for part in parts])
            for index, part in enumerate(parts):
                events = part.get("events", ()) if isinstance(part, dict) else ()
                for n, event in enumerate(events):
                    if _values_in(event):
                        self.places[event["type"]].append((seq, index, n))

    def forged(self, place, path, until=None):
        """Writes the export, up to entry `until`, and says what was changed."""
        seq, index, n = place
        parts = json.loads(self.rows[seq - 1])["parts"]
        holder, key = self.random.choice(_values_in(parts[index]["events"][n]))
        was = holder[key]
        holder[key] = self._other_than(was)
        previous = json.loads(self.rows[seq - 2])["hash"] if seq > 1 else "0" * 64
        with Path(path).open("wb") as file:
            file.writelines(self.rows[: seq - 1])
            for number, row in enumerate(self.rows[seq - 1 : until], seq):
                digests = self._digests[number - 1]
                if number == seq:
                    digests, row = map(digest, parts), compact({"hash": previous, "parts": parts})
                previous = sha256((previous + "".join(digests)).encode()).hexdigest()
                file.write(b'{"hash":"%b%b\n' % (previous.encode(), row.rstrip()[73:]))
        return f"{key}: {was!r} to {holder[key]!r}"

    def _other_than(self, value):
        if isinstance(value, bool):
            return not value
        if isinstance(value, int):
            return value + self.random.choice((1, 10))
        alike = next((kind for kind in _ALIKE if value in kind), None)
        if alike:
            return self.random.choice([other for other in alike if other != value])
        if re.fullmatch(r"[cgt]\d+(\.\d+)?", value):
            return "c3" if value == "c2" else "c2"
        return value[:-1] + ("b" if value.endswith("a") else "a")


_ALIKE = (
    DECK,
    ("health", "stability"),
    ("hard", "soft"),
    ("active", "disabled"),
    ("standing", "reeling", "downed", "incapacitated", "dead"),
    ("basic", "success", "major", "amazing", "astounding"),
    ("number", "defense", "task", "contest"),
)


def _values_in(value):
    """Each plain value, as its holder and its key there."""
    items = value.items() if isinstance(value, dict) else enumerate(value)
    found = []
    for key, item in items:
        if isinstance(item, dict | list):
            found += _values_in(item)
        elif item is not None and key != "type":
            found.append((value, key))
    return found


def findings_in(path):
    """The entries that an audit of an export names."""
    try:
        with Store(path) as store:
            return {finding.entry for finding in store.campaign().audit().findings}
    except Damaged as damage:
        return {damage.entry}


def game_with_opened_luck(store, system):
    script = {
        "godwar": "character add Ada\ncharacter add Bo\ncharacter add Malvo --npc\n{}\ndeal\nshuffle Bo",
        "gamecraft": """rule dice house
            character add Ada melee=3 --pool finesse=2\ncharacter add Bo melee=3 --pool finesse=2\n{}
            attack Ada melee --at Bo\ndefend Bo melee --spend finesse=1\nroll""",
    }[system]
    cuts = "dealing open\ncut żółć 🂡 --as Ada"
    table = Table(store.label, f"init Luck --system {system}\n{script.format(cuts)}")
    playing, random = random_play_of(system), Random(1)
    while table.status().in_round:
        try:
            table.play("end-round")
        except Refused:
            table.campaign.do(playing.next_required_move(table.status(), random))
    table.play("session end")
    table.context.close()
    return store.campaign("Luck")


def with_other_luck(rows):
    """The first opened shuffle or roll is changed, and the chain mended."""
    entries = parts_of(rows)
    parts = (part for parts in entries for part in parts[2:] if isinstance(part, dict))
    draw = next(event for part in parts for event in part["events"] if "label" in event)
    if "pile" in draw:
        draw["pile"].reverse()
    else:
        draw["faces"][0] = draw["faces"][0] % 6 + 1
    return chain_of(entries)
