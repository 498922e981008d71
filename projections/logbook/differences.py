"""What differs between two points of a campaign, in the table's words."""

from msgspec import Struct

from journal import Campaign, Status
from projections.sheets.belongings import belongings_of
from projections.systems import Aspects, projections_of
from projections.wording.belongings import lasting


class Change(Struct, frozen=True):
    """None stands for something that was not there at that point."""

    subject: str
    what: str
    before: str | None
    after: str | None

    def __str__(self) -> str:
        aspect = f"{self.subject}: {self.what}" if self.subject else self.what.capitalize()
        return f"{aspect} {self.before or '(none)'} -> {self.after or '(none)'}"


def diff(campaign: Campaign, a: int, b: int | None = None) -> list[Change]:
    """From just after entry `a` to just after entry `b`, or to now. They may be on any lines."""
    return between(campaign.status(a), campaign.status(b))


def between(before: Status, after: Status) -> list[Change]:
    names = {member.id: member.name for member in (*before.roster, *after.roster)}
    old, new = _aspects(before), _aspects(after)

    def is_comparable(who: str, what: str) -> bool:
        """Of one who comes or goes, it is enough to say just that."""
        places = old.get((who, "place")), new.get((who, "place"))
        return not who or what == "place" or not {None, "retired"}.intersection(places)

    order = {who: position for position, who in enumerate(["", *names])}
    return [
        Change(names.get(who, ""), what, old.get((who, what)), new.get((who, what)))
        for who, what in sorted(old | new, key=lambda aspect: order[aspect[0]])
        if old.get((who, what)) != new.get((who, what)) and is_comparable(who, what)
    ]


def _aspects(status: Status) -> Aspects:
    aspects: Aspects = {
        ("", "scene"): status.scene_title or "untitled",
        ("", "round"): f"{status.round}{' (open)' if status.in_round else ''}",
        **{("", f"option {name}"): value for name, value in status.options.items()},
    }
    for member in status.roster:
        place = "in the scene" if member.present else "off stage"
        aspects[member.id, "place"] = (
            "retired" if member.retired else "hidden" if member.hidden else place
        )
        aspects[member.id, "name"] = member.name
        if member.kind != "task" and not member.retired:
            possessions, tags = belongings_of(status, member.name)
            aspects |= {(member.id, f"owns {thing}"): f"{n:,}" for thing, n in possessions.items()}
            aspects |= {(member.id, f"tag {text}"): lasting(n) for text, n in tags.items()}
    return {
        key: value
        for key, value in (aspects | projections_of(status.system).aspects(status)).items()
        if value
    }
