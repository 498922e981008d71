"""Gamecraft in the browser, put together."""

from collections.abc import Iterable

from journal import Entry
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.status import Status
from projections.gamecraft.exchanges import OPENINGS
from projections.recaps.model import Face
from projections.systems import Section
from service.forms.commands import Values, values_of
from service.forms.models import Fields
from service.gamecraft import gm_forms, play, tiles, turn
from service.systems import Screens


class _Gamecraft:
    forms = {
        "play": play.form,
        "concede": play.concede,
        "roll": gm_forms.roll,
        "circumstance": gm_forms.circumstance,
        "damage": gm_forms.damage,
        "overrule": gm_forms.overrule,
        "end-round": gm_forms.end_round,
        "refresh": gm_forms.refresh,
        "heal": gm_forms.heal,
        "character.add": gm_forms.add_character,
        "character.set": gm_forms.set_character,
        "character.import": gm_forms.import_characters,
        "weapon": gm_forms.weapon,
    }
    additions = ()
    of_foes = ""
    starters = ()
    step = staticmethod(turn.step)
    situation = staticmethod(turn.situation)
    wanted = staticmethod(turn.wanted)
    next_buttons = staticmethod(turn.next_buttons)
    tools = staticmethod(turn.tools)
    stage = staticmethod(turn.stage)
    tile = staticmethod(tiles.tile)
    tile_buttons = staticmethod(tiles.tile_buttons)
    sheet_buttons = staticmethod(tiles.sheet_buttons)

    def declared_by(self, entry: Entry, earlier: Iterable[Entry]) -> Entry | None:
        steps = e.DefenseMade | e.MarksCounted | e.DamageInflicted | e.ExchangeEnded
        if not any(isinstance(event, steps) for event in entry.events):
            return None
        return next((x for x in earlier if any(isinstance(v, OPENINGS) for v in x.events)), None)

    def to_amend(self, command: Fields, status: Status) -> tuple[str, Values]:
        type = command["type"]
        if type.startswith("inflict") and status.exchange:
            return "play", values_of(
                command
                | {"name": status.exchange.attacker, "_kind": command.get("kind", "penalty")}
            )
        return "play" if type in ("attack", "defend", "wound") else type, values_of(command)

    def house_rules(self, status: Status) -> list[Section]:
        return []

    def face(self, code: str) -> Face | None:
        return None  # there are no cards


SYSTEM: Screens[Status] = _Gamecraft()
