"""What picked cards can be used for. Each use adds its choices to the form, and shows its result."""

from collections.abc import Callable
from typing import NamedTuple, cast

from journal import Entry
from journal.rules.godwar.status import Move, Room, Status
from journal.rules.godwar.values import ABILITIES
from journal.text import counted
from projections.godwar.card_faces import face
from projections.godwar.phrases import purpose
from projections.godwar.summaries import announced_in
from projections.lines import Line, Names
from projections.logbook import log_entry
from service.godwar import hand
from service.pages import fields
from service.pages.asking import Asking, hold_back
from service.pages.models import Button, Choice, Field, Fields, Form

_MOST_CHIPS = 12  # more targets than this go in a menu
_A_NUMBER = "number:"


class Play(NamedTuple):
    asking: Asking[Status]
    form: Form
    name: str
    cards: list[str]
    moves: list[Move]  # of this use

    @property
    def worth(self) -> int:
        """As the picked cards stand, before any ability or power changes that."""
        held = {
            each.card: each.value for each in self.asking.table.characters[self.name].cards or ()
        }
        return sum(held[card] for card in self.cards)

    def command(self, **more: object) -> Fields:
        return {"type": self.moves[0].type, "name": self.name, "cards": self.cards} | {
            k: v for k, v in more.items() if v
        }

    def choose(self, name: str, label: str, choices: list[Choice], default: str = "") -> str:
        """Add a choice to the form, and return what is chosen so far. A lone one needs no choosing."""
        values = [choice.value for choice in choices if not choice.disabled]
        default = values[0] if len(choices) == len(values) == 1 else default * (default in values)
        if len(choices) > _MOST_CHIPS + 3:
            self.form.fields.append(
                Field("select", name, label, [Choice("", "Choose…"), *choices], default=[default])
            )
        else:
            self.form.fields.append(
                Field("one", name, label, choices, default=[default] * bool(default))
            )
        return self.asking.among(name, values, default)

    def wait_for(self, label: str, what: str) -> None:
        self.form.buttons.append(Button(label, primary=True, disabled=True))
        self.form.preview = [
            Line(f"{counted(len(self.cards), 'card')}, worth {self.worth}. {what}")
        ]

    def offer(
        self, label: str, command: Fields, result: Callable[[Status, Entry], list[Line]] | None
    ) -> None:
        """Add the button. Without a `result`, the move is not tried out: that would tell a secret."""
        asking, form = self.asking, self.form
        form.buttons.append(Button(label, [command], primary=True))
        if result is None or all(move.blind for move in self.moves):
            return
        lines, refusal = asking.attempt(
            lambda: asking.command(form, command),
            lambda entry: result(cast(Status, asking.campaign.status()), entry),
        )
        form.preview = lines or []
        if refusal:
            hold_back(form, refusal)

    def narrated(self, after: Status, entry: Entry) -> list[Line]:
        return log_entry(self.asking.campaign, entry).lines


def _ability(play: Play, default: str = "") -> tuple[Room | None, Fields]:
    """The chosen ability, and the specialty or override that makes room on it."""
    asking, rooms = play.asking, {room.ability: room for room in play.moves[0].abilities}
    rated = asking.table.characters[play.name].caps
    lifted = any(set(room.lifts) & set(play.cards) for room in rooms.values())
    shown = [
        a
        for a, room in rooms.items()
        if rated is None or lifted or room.cap or room.specialties or room.used
    ]
    shown.sort(key=lambda ability: -(rooms[ability].cap or 0))
    forced = asking.viewer.gm and bool(asking.one("force"))
    if forced and play.moves[0].type != "boost":
        shown += [ability for ability in ABILITIES if ability not in shown]
    choices = [Choice(a, a.title(), _room_note(rooms.get(a))) for a in shown]
    if play.moves[0].type == "boost":
        ability = choices[0].value
    else:
        ability = play.choose("_ability", "Ability", choices, default)
        # Under attack, only one ability helps.
        play.form.fields[-1].folded = bool(ability) and ability == play.moves[0].against
    if asking.viewer.gm:
        play.form.fields.append(fields.flag("force", "Lift the cap", folded=not forced))
        play.form.fields += [fields.reason(required=True)] * (forced and not play.moves[0].needs)
    room = rooms.get(ability) or (Room(ability, ()) if ability else None)
    return room, {"specialty": _specialty(play, room)} if room and not forced else {}


def _room_note(room: Room | None) -> str:
    if room is None or room.cap is None:
        return ""
    return (
        "no limit" if room.room is None else f"{max([room.room, *room.specialties.values()])} free"
    )


def _specialty(play: Play, room: Room) -> str | None:
    """One is invoked only when the cards need its room."""
    held = play.asking.table.characters[play.name].cards or ()
    there = {each.card for each in held if each.on == room.ability}
    added = len([card for card in play.cards if card not in there])
    if room.room is None or added <= room.room or set(room.lifts) & set(play.cards):
        return None
    return next((name for name, more in room.specialties.items() if more >= added), None)


def _invoking(more: Fields) -> list[Line]:
    return [Line(f"This invokes {more['specialty']}.", "sums")] if more.get("specialty") else []


def assign(play: Play) -> None:
    table, move = play.asking.table, play.moves[0]
    room, more = _ability(play)
    if room is None:
        return play.wait_for("Act", "Choose the ability.")
    ours = {
        n for n, other in table.characters.items() if other.npc == table.characters[play.name].npc
    }
    whole = [name for name in move.targets if name in table.characters or name in table.minions]
    aims = [
        *(Choice(f"at:{name}", name) for name in whole if name not in ours),
        *(Choice(f"task:{name}", name) for name in move.tasks),
        Choice(_A_NUMBER, "A number" if play.asking.viewer.gm else "Something else"),
        *(Choice(f"at:{name}", name) for name in whole if name in ours),
    ]
    kind, _, aimed = play.choose("_aim", "Aim", aims).partition(":")
    if not kind:
        return play.wait_for("Act", "Choose what it is aimed at.")
    label = f"Work on {aimed}" if kind == "task" else "Act"
    if kind == "at":
        if (aim := _at_someone(play, room, aimed)) is None:
            return play.wait_for("Act", f"Choose the ability that {aimed} resists it with.")
        label = f"Attack {aim['at']}" if room.attack or aim["weapon"] else f"Act against {aimed}"
        more |= aim
    elif kind == "task":
        more["task"] = aimed
        play.form.fields.append(fields.flag("hasten", "Save time on it instead", folded=True))
    if kind == "number" or play.asking.viewer.gm:
        play.form.fields.append(
            fields.text(
                "vs", "Target number, if known", hint="10, or easy", folded=kind != "number"
            )
        )
    play.form.fields.append(fields.text("label", "Describe it, for the story", folded=True))
    play.form.fields += [fields.reason(required=True, label="Why so late")] * ("late" in move.needs)

    def result(after: Status, entry: Entry) -> list[Line]:
        action = next(action for action in after.queue if action.aim.number == entry.seq)
        return [
            Line(f"{purpose(action.aim, Names.of(after))}: {action.result}.", "heading"),
            *_invoking(more),
        ]

    play.offer(label, play.command(ability=room.ability, late="late" in move.needs, **more), result)


def _at_someone(play: Play, room: Room, aimed: str) -> Fields | None:
    move, table = play.moves[0], play.asking.table
    members = [
        name
        for name in move.targets
        if name.startswith(f"{aimed}/") and name not in table.characters
    ]
    if members:
        each = [Choice(name, f"Number {name.rpartition('/')[2]}") for name in members]
        aimed = play.choose(
            "_member", "Which of them", [Choice(aimed, "All of them"), *each], aimed
        )
    usual = next(
        (w.name for w in table.characters[play.name].weapons or () if w.default == room.ability),
        None,
    )
    weapon = None
    if others := [name for name in move.weapons if name != usual]:
        choices = [
            Choice("usual:", usual or "No weapon"),
            *(Choice(f"with:{name}", name) for name in others),
        ]
        weapon = play.choose("_weapon", "With", choices, "usual:").partition(":")[2] or None
    found: Fields = {"at": aimed, "weapon": weapon}
    if aimed not in table.characters:
        return found
    abilities = fields.choices(ABILITIES, titled=True)
    opposed = not room.attack and weapon is None
    first = Choice("", "Choose…" if opposed else "The usual defense")
    play.form.fields.append(
        Field("select", "resist", "Resisted by", [first, *abilities], folded=not opposed)
    )
    return (
        None if opposed and not play.asking.one("resist") and not play.asking.one("vs") else found
    )


def defend(play: Play) -> None:
    move = play.moves[0]
    room, more = _ability(play, move.against or "dodge")
    if room is None:
        return play.wait_for("Defend", "Choose the ability to defend with.")

    def result(after: Status, entry: Entry) -> list[Line]:
        total = (after.characters[play.name].defense or {}).get(room.ability, 0)
        lines = [Line(f"{room.ability.title()} defense: {total}.", "heading")]
        if after.announced and room.ability == move.against:
            against = f"{room.ability.title()} {total} against {after.announced.result}"
            lines = [Line(f"{against}: enough to stop it.", "good")]
            if after.announced.success:
                lines = [
                    Line(
                        f"{against}: not enough. It still succeeds by {after.announced.margin}.",
                        "bad",
                    )
                ]
        lost = {a.aim.number for a in play.asking.table.queue} - {a.aim.number for a in after.queue}
        return [
            *lines,
            *_invoking(more),
            *[Line("That gives up an action.", "notice")] * bool(lost),
        ]

    play.offer(
        f"Defend with {room.ability.title()}", play.command(ability=room.ability, **more), result
    )


def boost(play: Play) -> None:
    _, more = _ability(play)

    def result(after: Status, entry: Entry) -> list[Line]:
        own = next(each for each in announced_in(after) if each.actor == play.name)
        score = f"{own.result} against {own.target}"
        told = (
            Line(f"{score}: it succeeds by {own.margin}.", "good")
            if own.success
            else Line(f"{score}: it still fails.", "bad")
        )
        return [told, *_invoking(more)]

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
        paid = sum(face(card).worth for card in play.cards)
        owed = next(
            (m for m in after.moves if (m.type, m.name, m.track) == ("offset", play.name, track)),
            None,
        )
        if owed:
            return [
                Line(
                    f"That pays {paid}: "
                    + (
                        f"{owed.amount} more is needed to stand."
                        if owed.amount
                        else "not yet enough."
                    ),
                    "bad",
                )
            ]
        spare = f", {paid - needed} more than is needed" if needed and paid > needed else ""
        return [Line(f"That pays {paid}: enough{spare}.", "good")]

    play.offer(f"Pay with {counted(len(play.cards), 'card')}", play.command(track=track), result)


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
        command = play.command(lead=lead, action=int(nth), specialty=_specialty(play, room))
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


def power(play: Play) -> None:
    move, form = play.moves[0], play.form
    if "facet" in move.needs:
        known = [Choice(facet, facet.replace("-", " ").capitalize()) for facet in move.effects]
        facet = play.choose(
            "_facet", "For", [*known, Choice("other:", "Something else")], move.effects[0]
        )
        form.fields += [fields.text("facet", "What the table agreed", required=True)] * (
            facet == "other:"
        )
        form.preview = [Line("It then counts 0, and gives this instead.", "sums")]
    if "effect" in (*move.needs, *move.takes):
        form.fields.append(
            fields.text(
                "effect", "What the table agreed that it does", required="effect" in move.needs
            )
        )
    if "value" in move.takes:
        form.fields.append(fields.number("value", "What it is then worth", hint="0"))
    if "draw" in move.needs:
        form.fields.append(
            hand.deck_field(
                "draw", "Draw a new hand from the real deck, and tap it here", move.count or 0
            )
        )
    if told := _POWERS.get(play.cards[0]):
        form.preview = [Line(told, "sums")]
    command = {"type": "power", "name": play.name, "card": play.cards[0]}
    play.offer("Use its power", command | ({"facet": facet} if "facet" in move.needs else {}), None)


_POWERS = {
    "magician": "The whole hand is discarded and drawn anew, and some stability comes back.",
    "priestess": "From the hand, it shows every hero their next cards. On an action about a woman or a mystery, it counts 15.",
}
