"""How a GodWar campaign is read."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import structs

from journal import Event
from journal.rules.godwar.cards import read_cards
from journal.rules.godwar.status import Status
from projections.godwar import comparison, summaries
from projections.godwar.advice import advisers
from projections.godwar.narration import narrators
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
from projections.wording.card_marks import written

if TYPE_CHECKING:
    pass

_RULEBOOK = {
    "G3": "An empty draw pile is rebuilt by shuffling the discards; cards in play stay out.",
    "G4": "A real deck's card that lay in the discards shows that its player reshuffled.",
    "G7": "Health is 5 × Toughness + 2 × (Melee + Athletics + Survival), and stability "
    "5 × Willpower + 2 × (Magic + Medicine + Knowledge).",
    "G9": "Everyone alive in the scene draws their effort in cards, less those sustaining effects.",
    "G10": "Plans stay secret, and can be taken back, until the round's first announcement.",
    "G11": "An ability takes no more cards in a round than its rating, plus invoked specialties.",
    "G12": "A defense's total is the target of all that it resists. Cards can join it from the "
    "hand or from unannounced plans at any moment.",
    "G13": "More cards go first; ties go to Destiny, then to the result, then to the earlier plan.",
    "G15": "The target is a number, cards from the GM's deck, a task's number, or a defense.",
    "G16": "The result must beat the target. Each 5 of margin is one tier better.",
    "G17": "Until an announced action is applied, the actor may boost and others may defend.",
    "G18": "An action without cards, actor, target or open task is dropped; its cards go back.",
    "G20": "A hit does base + margin − armor. Armor guards health, not stability.",
    "G21": "Cards on offset lift a track at 0 or less until the round ends.",
    "G22": "With a track at 0 or less: reeling if cards can cover it, else downed if a card was "
    "already used or there is no hand, else incapacitated.",
    "G24": "The fallen lose their actions, defenses and effects.",
    "G25": "Each round incapacitated adds 1 to a count; a drawn card below the count kills.",
    "G26": "A track at −10 × Toughness or lower is death.",
    "G27": "Every margin adds to a task's total. It is won at the goal, and lost at minus the goal.",
    "G28": "A round with any work on a task costs one round's time.",
    "G29": "The round's best hastening success shortens its time by its tier's percentage.",
    "G30": "Cards left on an effect keep it going, and shrink later hands.",
    "G31": "For each full rating's worth of helpers' cards, the lead adds the highest one.",
    "G32": "A team may lend its Teamwork in cards each round.",
    "G33": "Minions acting together get their result + Destiny for each one after the first. "
    "Those who go out take their actions with them.",
    "G34": "Damage to a group is shared among those still up, after armor.",
    "G35": "A face card on an action can give up its 5 for a facet.",
    "G37": "From the hand, the Magician redraws it and heals 10 stability.",
    "G38": "From the hand, the High Priestess shows the party their next cards; on an action, 15.",
    "G39": "The other majors do what the table agrees.",
    "G40": "Two opposed actions that name each other are one contest. The higher result succeeds "
    "by the difference, and on a tie both fail.",
    "G41": "A healing action is tried against a number, and gives back its margin.",
    "G42": "Anyone may flee or surrender while no action is announced. Their wounds stay.",
    "G43": "A major with a house meaning does what it says, unless the table replaces that once.",
    "G44": "At an automatic pace, the journal gives every step of a round that waits for nobody.",
    "G45": "Standing orders say when a player is asked, and when the cheapest cards are played for them.",
    "G46": "A check settles one action in one step, from a total or from the best cards of a fresh hand.",
    "G47": "With unrecorded cards, the table tells the journal only totals.",
    "G48": "A challenge takes only its own abilities, and one action in each in a round.",
}


def _specialty(given: Mapping[str, Any]) -> str:
    return f"{given['ability']}:{given['name']}={given.get('bonus', 1)}"


class _GodWar:
    narrators = narrators
    advisers = advisers
    rulebook = _RULEBOOK
    summaries = {
        "hands": summaries.hands,
        "health": summaries.health,
        "countdowns": summaries.countdowns,
        "tasks": summaries.tasks,
        "arcana": summaries.arcana,
    }
    spelling = Spelling(
        arguments={
            "character.add": ("name", "abilities"),
            "character.set": ("name", "abilities"),
            "minions.add": ("name",),
            "task.add": ("name",),
            "team": ("name", "members"),
            "withdraw": ("name", "cards"),
            "offset": ("name", "cards"),
            "rest": ("names",),
            "check": ("name", "ability", "total"),
            "defend.total": ("name", "ability"),
            "offset.total": ("name",),
        },
        verbs={"deal.hand": "deal", "defend.total": "defend", "offset.total": "offset"},
        flags={"weapon": "with", "specialties": "specialty", "draws": "draw"},
        opposites={"npc": "--pc", "physical": "--digital"},
        word=_specialty,
    )

    def waiting(self, status: Status) -> str:
        return summaries.waiting(status)

    def aspects(self, status: Status) -> Aspects:
        return comparison.aspects(status)

    def put_back(self, before: Status, after: Status) -> list[str]:
        return comparison.put_back(before, after)

    def sheet_fields(self, status: Status, name: str) -> dict[str, Any]:
        return structs.asdict(status.characters.get(name) or status.minions[name])

    def sheet_sections(self, status: Status, name: str) -> list[Section]:
        from projections.godwar.sheet import sections

        return sections(status, name)

    def written(self, cards: Sequence[str]) -> str:
        return written(read_cards(cards))

    def shown(self, event: Event) -> str:
        return written(event.shown())

    def story(self) -> Story[Status]:
        from projections.godwar.recap import story

        return story

    def figures(self) -> Figures[Status]:
        from projections.godwar.recap import figures

        return figures

    def staging(self) -> Staging[Status]:
        from projections.godwar import staging

        return staging

    def read_model(self) -> ReadModel:
        from projections.godwar import readmodel

        return readmodel


SYSTEM: Projections[Status] = _GodWar()
