"""Comparing two points of a GodWar campaign: what differs, and where real cards must go."""

from collections.abc import Iterator

from journal.rules.godwar.cards import POSITION, title
from journal.rules.godwar.status import Character, Status, drawn
from projections.godwar.phrases import house_meaning, purpose, sums
from projections.godwar.summaries import laid_out
from projections.systems import Aspects
from projections.wording.card_marks import written
from projections.wording.lines import Names, duration
from projections.wording.wounds import band_words


def aspects(status: Status) -> Aspects:
    names = Names.of(status)
    # As they were declared: their order can depend on a sheet that a player's export lacks.
    queue = sorted(status.queue, key=lambda action: action.aim.number)
    found: Aspects = {
        ("", "queue"): "; ".join(f"{a.actor}, {purpose(a.aim, names)}" for a in queue),
        **{("", f"team {name}"): ", ".join(team.members) for name, team in status.teams.items()},
    }
    for card, meaning in status.arcana.items():
        found["", f"meaning of {title(card)}"] = house_meaning(meaning)
    if announced := status.announced:
        found["", "announced"] = f"{announced.actor}, {sums(announced.aim, announced.verdict)}"
    for character in status.characters.values():
        found |= {(character.id, what): value for what, value in _of_character(character)}
    for group in status.minions.values():
        found[group.id, "members up"] = f"{len(group.up)} of {group.count}"
        found[group.id, "health"] = " ".join(map(str, group.health or ()))
        found[group.id, "wounds"] = "" if group.health else band_words(group.wounds)
        for name in group.sheet.__struct_fields__ if group.sheet else ():
            found[group.id, f"{name} each"] = str(getattr(group.sheet, name))
    for task in status.tasks.values():
        found[task.id, "total"] = f"{task.total} of {task.goal}"
        found[task.id, "state"] = task.state
        found[task.id, "time spent"] = duration(task.minutes)
        found[task.id, "terms"] = f"target {task.vs}, {duration(task.round_minutes)} a round"
    return found


def _of_character(character: Character) -> Iterator[tuple[str, str]]:
    if character.health is None:
        yield "wounds", band_words(character.wounds)
    else:
        yield "health", f"{character.health}/{character.max_health}"
        yield "stability", f"{character.stability}/{character.max_stability}"
    if character.sheet is not None:
        sheet = character.sheet
        yield from ((ability.title(), str(rating)) for ability, rating in sheet.abilities.items())
        yield from ((f"specialty {s.name}", f"+{s.bonus}") for s in sheet.specialties)
        yield from (("Destiny", str(sheet.destiny)), ("effort", str(sheet.hand_size)))
        yield "armor", str(sheet.armor)
    for weapon in character.weapons or ():
        yield weapon.name, f"+{weapon.bonus}{' mental' if weapon.mental else ''}"
    yield "condition", character.condition
    yield "rounds incapacitated", str(character.rounds_incapacitated)
    yield "hand", written(character.hand or ())
    if character.cards is None or character.unrecorded:
        yield "sustaining", ", ".join(character.sustaining)
        yield from (
            (f"{on.title()} defense", str(n)) for on, n in (character.defense or {}).items()
        )
    yield from sorted(laid_out(character).items())


def put_back(before: Status, after: Status) -> list[str]:
    """How each real deck gets from one point to the other."""
    earlier = {character.id: character for character in before.characters.values()}
    steps = []
    for name, now in after.characters.items():
        then = earlier.get(now.id)
        if now.deck != "physical" or then is None or now.discards is None or then.discards is None:
            continue
        was_out, is_out = drawn(before, then), drawn(after, now)
        to_discard = set(now.discards) - set(then.discards)
        moves = [
            text.format(written(sorted(cards, key=POSITION.__getitem__)))
            for cards, text in (
                (was_out - is_out, "shuffle {} back into the draw pile"),
                (is_out - was_out, "take {} out of the draw pile"),
                ((set(then.discards) - set(now.discards)) & is_out, "take {} out of the discards"),
                (to_discard, "discard {}"),
            )
            if cards
        ]
        if now.cards and (now.hand, laid_out(now)) != (then.hand, laid_out(then)):
            moves.append(f"hold {written(now.hand or ()) or 'nothing'}")
            moves += [f"{where}: {cards}" for where, cards in laid_out(now).items()]
        if moves:
            steps.append(f"{name}: {'; '.join(moves)}.")
    return steps
