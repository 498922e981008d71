"""How a Gamecraft campaign is read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec import structs

from journal import Event
from journal.rules.gamecraft.status import Status
from projections.gamecraft import summaries
from projections.gamecraft.narration import narrators
from projections.logbook.advice import advisers
from projections.systems import (
    Aspects,
    Figures,
    Projections,
    ReadModel,
    Section,
    Spelling,
    Staging,
    Story,
)

if TYPE_CHECKING:
    pass

_RULEBOOK = {
    "C1": "Characters have skill ranks and token pools. Pools refill when the GM says so.",
    "C2": "An exchange runs attack, defend, roll, inflict, wound; only one is open at a time.",
    "C3": "A round's first active defense costs 1 Finesse; each later one takes another penalty die.",
    "C4": "Without an active defense there is only a chance roll, free of bonus and penalty.",
    "C5": "Each token beyond a defense's cost buys one bonus die.",
    "C6": "Net dice are bonus dice less penalty dice.",
    "C7": "The attacker needs more marks; the difference is the degree of success.",
    "C8": "Damage is the degree, plus a weapon's bonus once the degree reaches its threshold.",
    "C9": "In place of damage: 1 + half the degree in penalty dice, which fade by one a round.",
    "C10": "The defender puts all the damage on skills. Past its ranks, a skill is zeroed out.",
    "C11": "Every point past a skill's ranks also comes off a pool's total, until it is healed.",
    "C12": "The GM may spread the latest wound again; both versions stay on record.",
    "C13": "With every pool empty, a character is out of the fight.",
    "C14": "The GM's healing takes damage off skills, or gives a pool back its total.",
    "C15": "The GM gives bonus or penalty dice for cover, darkness and the like, before the roll.",
    "C16": "A fall or a trap does damage with no attacker. It is spread like any other.",
}


class _Gamecraft:
    narrators = narrators
    advisers = advisers
    rulebook = _RULEBOOK
    summaries = {"health": summaries.health}
    spelling = Spelling(
        arguments={
            "character.add": ("name", "skills"),
            "character.set": ("name", "skills"),
            "weapon": ("name", "weapon"),
            "attack": ("name", "skill"),
            "roll": ("marks",),
            "refresh": ("names",),
            "heal": ("name", "skills"),
        },
        verbs={},
        flags={"weapon": "with", "pools": "pool"},
        opposites={"npc": "--pc"},
    )

    def waiting(self, status: Status) -> str:
        return summaries.waiting(status)

    def aspects(self, status: Status) -> Aspects:
        return summaries.aspects(status)

    def put_back(self, before: Status, after: Status) -> list[str]:
        return []  # there are no cards

    def sheet_fields(self, status: Status, name: str) -> dict[str, Any]:
        return structs.asdict(status.characters[name])

    def sheet_sections(self, status: Status, name: str) -> list[Section]:
        from projections.gamecraft.sheet import sections

        return sections(status, name)

    def written(self, cards: Sequence[str]) -> str:
        return ""

    def shown(self, event: Event) -> str:
        return " ".join(event.shown())

    def story(self) -> Story[Status]:
        from projections.gamecraft.recap import story

        return story

    def figures(self) -> Figures[Status]:
        from projections.gamecraft.recap import figures

        return figures

    def staging(self) -> Staging[Status]:
        from projections.gamecraft import staging

        return staging

    def read_model(self) -> ReadModel:
        from projections.gamecraft import readmodel

        return readmodel


SYSTEM: Projections[Status] = _Gamecraft()
