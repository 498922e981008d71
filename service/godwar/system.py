"""GodWar in the browser, put together."""

from journal.rules.godwar.cards import POSITION
from journal.rules.godwar.status import Status
from journal.rules.shared.offers import offer
from journal.rules.shared.state import Listing
from projections.godwar.card_faces import face
from projections.recaps.model import Face
from service.forms.models import Button, opens
from service.godwar import amending, arcana, gm_forms, pace, play, sheet_forms, tiles, totals, turn
from service.systems import Screens


class _GodWar:
    forms = {
        "play": play.form,
        "release": play.release,
        "concede": play.concede,
        "arcana": arcana.choose,
        "arcana.set": arcana.define,
        "arcana.unset": arcana.unset,
        "orders": pace.orders,
        "check": totals.check,
        "plan": gm_forms.plan,
        "deal": gm_forms.deal,
        "resolve": gm_forms.resolve,
        "apply": gm_forms.apply,
        "end-round": gm_forms.end_round,
        "act": gm_forms.act,
        "withdraw": gm_forms.withdraw,
        "damage": gm_forms.damage,
        "heal": gm_forms.heal,
        "dispatch": gm_forms.dispatch,
        "shuffle": gm_forms.shuffle,
        "rest": gm_forms.rest,
        "character.add": sheet_forms.add_character,
        "character.set": sheet_forms.set_character,
        "character.import": sheet_forms.import_characters,
        "weapon": sheet_forms.weapon,
        "minions.add": sheet_forms.add_minions,
        "minions.set": sheet_forms.set_minions,
        "team": sheet_forms.team,
        "task.add": sheet_forms.add_task,
        "task.set": sheet_forms.set_task,
    }
    additions = (
        opens("Add minions", "minions.add"),
        opens("Add a long task", "task.add"),
        opens("Form a team", "team"),
        opens("House arcana", "arcana"),
    )
    of_foes = " For a crowd of lesser foes, add minions: they draw no cards."
    declared_by = staticmethod(amending.declared_by)
    starters = (arcana.STARTER,)
    house_rules = staticmethod(arcana.house_rules)
    step = staticmethod(turn.step)
    situation = staticmethod(turn.situation)
    wanted = staticmethod(turn.wanted)
    next_buttons = staticmethod(turn.next_buttons)
    tools = staticmethod(turn.tools)
    stage = staticmethod(turn.stage)
    tile = staticmethod(tiles.tile)
    tile_buttons = staticmethod(tiles.tile_buttons)
    to_amend = staticmethod(amending.to_amend)

    def sheet_buttons(self, status: Status, member: Listing) -> list[Button]:
        buttons = tiles.sheet_buttons(status, member)
        if offer(status.moves, "concede", member.name):
            one = status.characters.get(member.name)
            label = "Carry off" if one and one.condition == "incapacitated" else "Flee or surrender"
            buttons.append(opens(label, "concede", name=member.name))
        return buttons

    def face(self, code: str) -> Face | None:
        return face(code) if code in POSITION else None


SYSTEM: Screens[Status] = _GodWar()
