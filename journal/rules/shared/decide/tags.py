"""Labels such as "pinned". Everyone sees them, and no rule reads them."""

from journal.errors import Refused, give
from journal.rules.engine.draft import Draft
from journal.rules.shared import commands as c
from journal.rules.shared import events as e
from journal.rules.shared.state import State
from journal.text import pick, same_as

MOST_TAGS = 20


def tag(draft: Draft[State], command: c.Tag) -> None:
    """Giving a tag again sets its rounds anew."""
    member = draft.find(command.name, "character", "group")
    tags = draft.state.tags.get(member.id, {})
    text = same_as(command.text, tags, "text", kept=draft.kept)
    if text not in tags and len(tags) >= MOST_TAGS:
        raise Refused(
            f"{member.name} can have at most {MOST_TAGS} tags.",
            hint="take one off first",
            remedies=[give("untag", "text", name=member.name)],
        )
    draft.emit(e.Tagged(member.id, text, command.rounds))


def untag(draft: Draft[State], command: c.Untag) -> None:
    member = draft.find(command.name, "character", "group")
    named = ((text, text) for text in draft.state.tags.get(member.id, ()))
    text = pick(
        command.text, named, f"tag on {member.name}", if_none="they have no tags", field="text"
    )
    draft.emit(e.Untagged(member.id, text))


def count_down(draft: Draft[State]) -> None:
    """At the end of a round."""
    for event in counted_down(draft.state):
        draft.emit(event)


def counted_down(state: State) -> list[e.TagCounted | e.Untagged]:
    return [
        e.Untagged(who, text, expired=True) if rounds == 1 else e.TagCounted(who, text, rounds - 1)
        for who, tags in state.tags.items()
        for text, rounds in tags.items()
        if rounds
    ]


def show(draft: Draft[State], who: str) -> None:
    """Emit them again, for the players who did not know of their bearer."""
    for text, rounds in list(draft.state.tags.get(who, {}).items()):
        draft.emit(e.Tagged(who, text, rounds))
