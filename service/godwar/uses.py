"""What picked cards can be used for. Each use adds its choices to the form, and shows its result."""

from journal import Entry
from journal.rules.godwar.events import CardsOffset
from journal.rules.godwar.status import Status
from journal.rules.shared.offers import offered
from journal.text import counted
from projections.godwar.summaries import announced_in
from projections.wording.lines import Line
from service.forms import fields
from service.forms.models import Choice
from service.godwar.abilities import choose_ability, invoking, specialty_for
from service.godwar.picks import Play


def defend(play: Play) -> None:
    move = play.moves[0]
    room, more = choose_ability(play, move.against or "dodge")
    if room is None:
        return play.wait_for("Defend", "Choose the ability to defend with.")

    def result(after: Status, entry: Entry) -> list[Line]:
        total = (after.characters[play.name].defense or {}).get(room.ability, 0)
        lines = [_defense_line(after, room.ability, total, move.against), *invoking(more)]
        if {a.aim.number for a in play.context.status.queue} - {a.aim.number for a in after.queue}:
            lines.append(Line("That gives up an action.", "notice"))
        return lines

    play.offer(
        f"Defend with {room.ability.title()}", play.command(ability=room.ability, **more), result
    )


def _defense_line(after: Status, ability: str, total: int, resisting: str | None) -> Line:
    attack = after.announced
    if attack is None or ability != resisting:
        return Line(f"{ability.title()} defense: {total}.", "heading")
    score = f"{ability.title()} {total} against {attack.result}"
    if attack.success:
        return Line(f"{score}: not enough. It still succeeds by {attack.margin}.", "bad")
    return Line(f"{score}: enough to stop it.", "good")


def boost(play: Play) -> None:
    _, more = choose_ability(play)

    def result(after: Status, entry: Entry) -> list[Line]:
        own = next(each for each in announced_in(after) if each.actor == play.name)
        score = f"{own.result} against {own.target}"
        told = (
            Line(f"{score}: it succeeds by {own.margin}.", "good")
            if own.success
            else Line(f"{score}: it still fails.", "bad")
        )
        return [told, *invoking(more)]

    play.offer("Boost", play.command(**more), result)


def offset(play: Play) -> None:
    tracks = [move.track or "" for move in play.moves]
    track = (
        tracks[0]
        if len(tracks) == 1
        else play.choose("_track", "For", fields.choices(tracks, titled=True), tracks[0])
    )
    needed = next(move.amount for move in play.moves if move.track == track)

    def result(after: Status, entry: Entry) -> list[Line]:
        paid = next(event.total for event in entry.events if isinstance(event, CardsOffset))
        for owed in offered(after.moves, "offset", play.name):
            if owed.track == track:
                return [Line(f"That pays {paid}: {owed.amount} more is needed to stand.", "bad")]
        spare = f", {paid - needed} more than is needed" if needed and paid > needed else ""
        return [Line(f"That pays {paid}: enough{spare}.", "good")]

    # To try cards out against a secret sheet would tell what is on it.
    label = f"Pay with {counted(len(play.cards), 'card')}"
    play.offer(label, play.command(track=track), None if needed is None else result)


def withdraw(play: Play) -> None:
    play.offer(
        "Take back",
        play.command(),
        lambda after, entry: [Line("They go back into the hand.", "sums")],
    )


def assist(play: Play) -> None:
    helps = [help for move in play.moves for help in move.actions]
    known = [Choice(f"{h.action}:{h.lead}", h.lead, h.ability.title()) for h in helps]
    blind = [Choice(f":{lead}", lead) for move in play.moves if move.blind for lead in move.targets]
    nth, _, lead = play.choose("_lead", "Whom to help", known + blind).partition(":")
    if not lead:
        return play.wait_for("Help", "Choose whom to help.")
    if nth:
        ability = next(h.ability for h in helps if (str(h.action), h.lead) == (nth, lead))
        room = next(
            room for move in play.moves for room in move.abilities if room.ability == ability
        )
        command = play.command(lead=lead, action=int(nth), specialty=specialty_for(play, room))
        return play.offer(f"Help {lead}", command, play.narrated)
    play.form.fields.append(
        fields.number("action", "Which of their actions", hint="The latest", folded=True)
    )
    play.form.preview = [
        Line(f"The cards go on {lead}'s action. Ask their player to plan it first.", "sums")
    ]
    play.offer(f"Help {lead}", play.command(lead=lead), None)


def lend(play: Play) -> None:
    to = play.choose(
        "_to", "To", fields.choices(name for move in play.moves for name in move.targets)
    )
    if not to:
        return play.wait_for("Lend", "Choose whom to lend to.")
    play.offer(f"Lend to {to}", play.command(to=to), lambda after, entry: [])


def sustain(play: Play) -> None:
    play.form.fields.append(fields.text("effect", "The effect's name", required=True))
    play.form.preview = [
        Line(
            "The cards stay on it from round to round, and each makes the hand one smaller.", "sums"
        )
    ]
    play.offer("Sustain it", play.command(), None)
