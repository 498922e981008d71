"""A Gamecraft character's sheet, in the table's words."""

from journal.rules.gamecraft.status import Character, Skill, Status
from journal.rules.gamecraft.values import titled
from journal.text import counted
from projections.gamecraft.summaries import hurt
from projections.sheets.sheet import filled, whereabouts
from projections.systems import Section
from projections.wording.belongings import sheet_rows
from projections.wording.wounds import band_words


def sections(status: Status, name: str) -> list[Section]:
    one = status.characters[name]
    return filled(
        {
            "Now": [
                ("Wounds", band_words(one.wounds)),
                ("Damage", str(one.damage or "")),
                ("Condition", one.condition),
                ("Defenses this round", str(one.defenses or "")),
            ],
            "Pools": [
                (titled(pool), f"{tokens.current} of {tokens.total}{_lost(one, pool)}")
                for pool, tokens in (one.pools or {}).items()
            ],
            "Skills": _skills(one),
            "Weapons": [
                (w.name, f"+{w.bonus} damage" + f" from degree {w.threshold}" * (w.threshold > 1))
                for w in one.weapons or ()
            ],
            **sheet_rows(one.possessions, one.tags),
            "About": [
                ("Role", "non-player character" if one.npc else "player character"),
                ("Where", whereabouts(hidden=one.hidden, present=one.present)),
                ("Sheet", "known only to the GM" if one.skills is None else ""),
            ],
        }
    )


def _lost(one: Character, pool: str) -> str:
    lost = (one.lost or {}).get(pool)
    return f", {lost} lost to wounds" if lost else ""


def _skills(one: Character) -> list[tuple[str, str]]:
    if one.skills is None:
        return [(titled(name), f"{_dice(n)} inflicted") for name, n in one.inflicted.items()]
    return [(titled(name), _skill(s)) for name, s in one.skills.items() if s.ranks or hurt(s)]


def _skill(skill: Skill) -> str:
    harm = f" ({hurt(skill)}; {_dice(skill.penalty_dice)})" if hurt(skill) else ""
    return counted(skill.ranks, "rank") + harm


def _dice(number: int) -> str:
    return counted(number, "penalty die", "penalty dice")
