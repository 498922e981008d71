"""GodWar's table on a terminal."""

from cli import output
from journal.rules.godwar.cards import opening_title
from journal.rules.godwar.status import Character, Countdown, Minions, Status, Task
from journal.rules.godwar.values import Track
from journal.text import counted, listed
from projections.godwar.phrases import house_meaning, power_of, purpose, sums
from projections.godwar.summaries import announced_in, laid_out, meanings_held
from projections.wording.lines import Line, Names, duration
from projections.wording.wounds import band_words

_BAR = 20


def status(now: Status) -> None:
    cast = {name: c for name, c in now.characters.items() if c.present and c.condition != "dead"}
    output.grid(
        ("", "Health", "Stability", "Condition", "Hand", "Defense"),
        (
            (
                _name(name, c),
                track(c, "health"),
                track(c, "stability"),
                _condition(c),
                hand(c),
                defense(c),
            )
            for name, c in cast.items()
        ),
    )
    for name, group in now.minions.items():
        if group.present and group.up:
            output.say(f"{name}: {members(group)}")
    output.say(*dead(now))
    for name, character in cast.items():
        if character.countdown:
            output.say(Line(f"{name}: {countdown(character.countdown)}", "bad"))
        if character.sustaining:
            output.say(f"{name} sustains {listed(character.sustaining)}.")
        if character.peek:
            output.say(Line(f"{name} will draw {' '.join(character.peek)}.", secret=True))
    for name, team in now.teams.items():
        left = counted(team.left, "card")
        output.say(f"Team {name} ({listed(team.members)}) may lend {left}.")
    output.grid(("",) * 4, (_task(name, task)[:4] for name, task in now.tasks.items()))
    output.say(*meanings(now), *output.off_stage(now), *queue(now))


def dead(now: Status) -> list[Line]:
    names = [name for name, c in now.characters.items() if c.present and c.condition == "dead"]
    names += [name for name, group in now.minions.items() if group.present and not group.up]
    return [Line(f"Dead: {listed(names, most=6)}.", "sums")] if names else []


def meanings(now: Status) -> list[Line]:
    held = meanings_held(now, now.characters.values())
    return [Line(f"{card}: {meaning}", "sums") for card, meaning in held.items()]


def arcana(now: Status) -> None:
    if now.arcana:
        output.say(*(f"{opening_title(c)}: {house_meaning(m)}" for c, m in now.arcana.items()))
    else:
        output.say("No major has a house meaning. `arcana set` gives one.")


def queue(now: Status) -> list[Line]:
    names, lines = Names.of(now), []
    for announced in announced_in(now):
        text = f"Announced: {announced.actor}, {purpose(announced.aim, names)}. {sums(announced.aim, announced.verdict)}."
        lines.append(Line(text, "notice"))
    for position, action in enumerate(now.queue, 1):
        text = f"{position}. {action.actor}, {purpose(action.aim, names)}: "
        text += f"{' '.join(action.cards)} = " if action.cards else ""
        text += f"{action.result}" + "".join(f", {power_of(power)}" for power in action.powers)
        text += f", helped by {listed(list(action.helpers))}" if action.helpers else ""
        lines.append(Line(text, secret=now.phase == "planning"))
    return lines


def hands(now: Status) -> None:
    rows = [
        (
            name,
            hand(c) or "-",
            "\n".join(f"{where}: {cards}" for where, cards in laid_out(c).items()) or defense(c),
            " ".join(c.peek or ()),
        )
        for name, c in now.characters.items()
        if c.dealt_in or c.sustaining or c.peek
    ]
    if rows:
        output.grid(("", "Hand", "On the table", "Will draw"), rows)
        output.say(*meanings(now))
    else:
        output.say("Nobody holds cards. `deal` opens a round.")


def health(now: Status) -> None:
    output.grid(
        ("", "Health", "", "Stability", "", "Condition"),
        (
            (
                _name(name, c),
                *(track(c, "health"), _bar(c.health, c.max_health, 10)),
                *(track(c, "stability"), _bar(c.stability, c.max_stability, 10)),
                _condition(c),
            )
            for name, c in now.characters.items()
        ),
    )
    output.say(*(f"{name}: {members(group)}" for name, group in now.minions.items()))
    if not now.characters and not now.minions:
        output.say("There is nobody yet. `character add` makes someone.")


def countdowns(now: Status) -> None:
    down = [
        f"{name}: {countdown(c.countdown)}" for name, c in now.characters.items() if c.countdown
    ]
    output.say(*down or ["Nobody is incapacitated."])


def tasks(now: Status) -> None:
    rows = [_task(name, task) for name, task in now.tasks.items()]
    if rows:
        output.grid(("Task", "", "Total", "Time", "Margins by round"), rows)
    else:
        output.say("There is no long task. `task add` starts one.")


def track(character: Character, name: Track) -> str:
    if character.offset is None:
        return "?"
    offset = f" +{character.offset[name]}" if character.offset[name] else ""
    return f"{getattr(character, name)}/{getattr(character, f'max_{name}')}{offset}"


def hand(character: Character) -> str:
    if character.owed is not None:
        return f"({character.owed} to enter)"
    if character.hand is None:
        return f"({counted(character.hand_size, 'card')})" if character.hand_size else ""
    return " ".join(character.hand)


def defense(character: Character) -> str:
    return ", ".join(f"{on.title()} {total}" for on, total in (character.defense or {}).items())


def members(group: Minions) -> str:
    health = f", health {' '.join(map(str, group.health))}" if group.health else ""
    if not health or group.count > 24:
        health = f", {band_words(group.wounds)}" if group.wounds and group.up else ""
    return f"{len(group.up)} of {group.count} up{health}"


def countdown(down: Countdown) -> str:
    needs = f"{counted(down.rounds, 'round')} down; the next death draw needs {down.needs} or more"
    if down.good is None or not down.of:
        return f"{needs}."
    return f"{needs}: {down.good} of {down.of} cards, {down.good / down.of:.0%}."


def _name(name: str, character: Character) -> str:
    return name + (" (hidden)" if character.hidden else " (NPC)" if character.npc else "")


def _condition(character: Character) -> Line:
    # The band covers both tracks, so it goes here and not under one of them.
    band = (
        f", {band_words(character.wounds)}" if character.wounds and character.health is None else ""
    )
    if character.condition == "standing":
        return Line(("ready" if character.ready else "standing") + band)
    return Line(character.condition + band * (character.condition != "dead"), "bad")


def _task(name: str, task: Task) -> tuple[output.Cell, ...]:
    bar = Line(_bar(abs(task.total), task.goal, _BAR), "bad" if task.total < 0 else "good")
    return (
        name + (" (hidden)" if task.hidden else ""),
        bar if task.total >= 0 else Line(bar.text.replace("█", "▒"), "bad"),
        f"{task.total}/{task.goal}" + ("" if task.state == "open" else f" {task.state}"),
        duration(task.minutes),
        " ".join(f"{margin:+}" for margin in task.margins),
    )


def _bar(value: int | None, most: int | None, width: int) -> str:
    if value is None or not most:
        return ""
    filled = max(0, min(width, -(-value * width // most)))
    return "█" * filled + "░" * (width - filled)


SUMMARIES = {
    "hands": hands,
    "health": health,
    "countdowns": countdowns,
    "tasks": tasks,
    "arcana": arcana,
}
