"""GodWar at the prompt: the shorthand, what Enter does, and what stays in view."""

import re
from contextlib import suppress
from itertools import islice

from cli.godwar import screens, totals
from cli.systems import name_first
from journal import Campaign, Command, Refused, Unusable
from journal.rules.godwar import commands as c
from journal.rules.godwar.cards import DECK, UNPUBLISHED, is_major, read_cards
from journal.rules.godwar.status import Status
from journal.rules.godwar.values import ABILITIES
from journal.rules.shared.commands import FoesReady
from journal.rules.shared.offers import offer, offered
from journal.simulation.godwar import tactics
from journal.text import choose, matches, name_matches, pick
from projections.godwar.summaries import is_paused, is_told, proposal_in
from projections.wording.belongings import labels
from projections.wording.lines import Line, Names

HELP = (
    (
        "gu mel 9s 7c @ma",
        "Gunther attacks Malvo. Add +WEAPON, /RESIST or `vs 10`; @ takes a task too.",
    ),
    ("gu dod 4p 2s", "A defense: Dodge or Willpower, or any ability once plans are face up."),
    (
        "gu mel 9s @ma; dod 4p",
        "Separate commands with a semicolon. The name carries over, to the next line too.",
    ),
    ("ys med 9c 8c heal gu vs 10", "Ysolde heals Gunther."),
    ("gu 9s 7c 6w 4p 2s", "Enter a hand from a real deck."),
    ("cu 2 @gu; cu @ys", "Minions attack: two of them, then all who are left."),
    ("gu mel 16 @ma 7", "A check: 16 against 7. Without an ability, the one that they last used."),
    ("gu dod 4; gu offset 9; cu @gu 4", "Totals of unrecorded cards, and minions against a total."),
    ("gu assist ys 3c", "A name may come before any verb that takes one."),
    ("dod 4p, boost 1w, offset", "Without a name: whoever is awaited."),
    ("plan, plan ma @gu", "Plan for all of the GM's side, or for one."),
    ("vs 10", "Announce the next action against this number, even if a player proposed one."),
    ("Enter", "Go on: apply what is announced, and announce the next. It never deals."),
)
WORDS = ("plan", "vs")
NAMELESS = ("boost", "offset")
_NAME_FIRST = name_first("godwar")
_FLAGS = {"+": "--with", "/": "--resist"}


def expand(
    words: list[str], status: Status, speaker: str | None, is_verb: bool
) -> tuple[list[list[str] | Command], str | None]:
    """The commands that some words stand for, and whose name carries over to the next."""
    first, rest = words[0].lower(), words[1:]
    if first == "plan":
        return [*_planned(rest, status)], None
    if first == "vs":
        return [["resolve", "--vs", *rest]], None
    if first == "offset" and rest and rest[0].isdecimal():
        return [[first, _awaited(first, status, speaker), "--total", *rest]], speaker
    if first in NAMELESS and (not rest or rest[0][:1] == "-" or _begins_a_card(rest[0], status)):
        name = _awaited(first, status, speaker)
        return [[first, name, *_in_full(rest, name, status)]], speaker
    if is_verb:
        return [
            [first, *_flagged(rest, status)] if first in ("assign", "act", "check") else words
        ], speaker
    words = [part for word in words for part in _parted(word, status)]
    rest = words[1:]
    if _starts_with_ability(words, status):
        name = _awaited("defend", status, speaker)
    elif speaker in status.minions and (first[:1] == "@" or first.isdecimal()):
        name = speaker
    else:
        name, words = _named(first, status), rest
    return [_move(name, words, status)], name


def _parted(word: str, status: Status) -> list[str]:
    """`9s@ma` is two words."""
    found = re.fullmatch(r"(\w+)([@+].+)", word)
    return list(found.groups()) if found and _is_card(found[1], status) else [word]


def _in_full(words: list[str], name: str, status: Status) -> list[str]:
    """Among the cards that lead the words, a major that is held needs only its first letters."""
    one = status.characters.get(name)
    majors = [held.card for held in (one and one.cards) or () if is_major(held.card)]
    size = next((n for n, word in enumerate(words) if word[:1] == "-"), len(words))
    with suppress(Refused):
        read_cards(words[:size])
        return words
    spelled = []
    for word in words[:size]:
        found = matches(word, ((card, card) for card in majors))
        is_short = len(found) == 1 and len(word) > 1 and word.lower() not in ("the", "of")
        spelled.append(found[0][0] if is_short else word)
    return [*spelled, *words[size:]]


def _named(typed: str, status: Status) -> str:
    cast = ((name, name) for name in (*status.characters, *status.minions))
    return pick(typed, cast, "command, character or group", roster=(m.name for m in status.roster))


def _is_card(word: str, status: Status) -> bool:
    with suppress(Refused):
        return bool(read_cards([word])) and not matches(word, status.characters.items())
    return False


def _begins_a_card(word: str, status: Status) -> bool:
    begun = matches(word, ((card, card) for card in DECK))
    return _is_card(word, status) or bool(begun and not matches(word, status.characters.items()))


def _starts_with_ability(words: list[str], status: Status) -> bool:
    """`ma 9s` is Magic, unless Malvo's hand is awaited; `ma mel 9s` is Malvo."""
    named = matches(words[0], status.characters.items())
    entering = any(offer(status.moves, "deal.hand", name) for name, _ in named)
    could_be = matches(words[0], ((ability, ability) for ability in ABILITIES))
    if not could_be or entering or not words[1:]:
        return False
    groups = matches(words[0], status.minions.items())
    if not (named or groups) and _says_what_to_do(words[1], status):
        return not name_matches(words[0], (status.characters | status.minions).items())
    return _is_card(words[1], status) or not (named or groups)


def _says_what_to_do(word: str, status: Status) -> bool:
    """Such a word never follows an ability, so the one before it is a name."""
    is_ability = matches(word, ((ability, ability) for ability in ABILITIES))
    return word in _NAME_FIRST or bool(is_ability and not _begins_a_card(word, status))


def _awaited(verb: str, status: Status, speaker: str | None) -> str:
    mine = [name for name, one in status.characters.items() if one.cards is not None]
    aim, names = status.announced.aim if status.announced else None, Names.of(status)
    awaited = {
        "boost": (status.announced and status.announced.rival and speaker)
        or (aim and names.get(aim.actor)),
        "defend": speaker or (aim and names.get(aim.target or "")),
        "offset": next(
            (move.name for move in status.moves if move.type.startswith("offset")), None
        ),
    }[verb]
    if name := (mine[0] if len(mine) == 1 else awaited or speaker):
        return name
    raise Refused("Nobody is awaited for that.", hint="put a name first, as in `gu dod 4p`")


def _move(name: str, words: list[str], status: Status) -> list[str]:
    if not words:
        raise Unusable(f"What does {name} do?", hint="`help` shows the shorthand")
    first, rest = words[0].lower(), _flagged(words[1:], status)
    if told := totals.meant(name, _flagged(words, status), status):
        return told
    if kind := _NAME_FIRST.get(verb := "defend" if first == "def" else first):
        takes_marks = {"cards", "card", "at"}.intersection(kind.__struct_fields__)
        return [verb, name, *(rest if takes_marks else words[1:])]
    if name in status.minions:
        if first.isdecimal():
            return ["act", name, "--count", first, *rest]
        return ["act", name, *_those_left(name, status), *_flagged(words, status)]
    if _is_card(first, status):
        return ["deal", name, *words]
    ability = choose(first, ABILITIES, "ability", rule="G5")
    aimed = not {"--at", "--task", "--heal", "--vs", "--late"}.isdisjoint(rest)
    guards = not aimed and (ability in ("dodge", "willpower") or status.phase == "resolving")
    return ["defend" if guards else "assign", name, ability, *_in_full(rest, name, status)]


def _those_left(name: str, status: Status) -> list[str]:
    act = offer(status.moves, "act", name)
    return ["--count", str(act.count)] if act and "count" in act.needs else []


def _flagged(words: list[str], status: Status) -> list[str]:
    spelled: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if before in ("--reason", "--label", "--effect", "--facet", "--terms") or len(word) < 2:
            spelled.append(word)
        elif word[0] == "@":
            people = matches(
                word[1:].partition("/")[0], (status.characters | status.minions).items()
            )
            is_task = bool(matches(word[1:], status.tasks.items())) and not people
            if not is_task and not people:
                found = name_matches(
                    word[1:], ((m.name, m) for m in status.roster if not m.retired)
                )
                is_task = {member.kind for _, member in found} == {"task"}
            spelled += ["--task" if is_task else "--at", word[1:]]
        elif word[0] in _FLAGS:
            spelled += [_FLAGS[word[0]], word[1:]]
        elif word in ("vs", "heal") and before[:2] != "--" and (word == "vs" or before):
            spelled.append(f"--{word}")
        else:
            spelled.append(word)
    return spelled


def _planned(words: list[str], status: Status) -> list[Command]:
    if status.phase != "planning":
        raise Refused(
            "Plans are made after the deal, and before the first announcement.", rule="G10"
        )
    target = next((word[1:] for word in words if word[:1] == "@"), None)
    names = [_named(word, status) for word in words if word[:1] != "@"] or tactics.unplanned(status)
    if not (commands := tactics.plan(status, names, target)):
        raise Refused("There is nothing left to plan for the GM's side.", hint="Enter resolves")
    return commands


def on_enter(campaign: Campaign) -> None:
    """Apply the announced action, and announce the next. A round ends on a press of its own."""
    status = campaign.status()
    assert isinstance(status, Status)
    if not status.in_round:
        raise Refused("Enter never deals.", hint="`deal` opens the round")
    if is_told(status):
        campaign.do(c.EndRound())
        return
    if is_paused(status) or (status.foes_awaited and not offer(status.moves, "next")):
        campaign.do(FoesReady())
        return
    if not status.queue and status.phase != "resolving":
        raise Refused("No action is planned yet.", hint="plan one, or give `next` to go on without")
    campaign.do(c.Next())
    now = campaign.status()
    assert isinstance(now, Status)
    # A number that a player proposed is shown first, and accepted by a press of its own.
    if status.announced and now.due == "resolve" and not proposal_in(now):
        with suppress(Refused):  # someone must offset first, or a target number is needed
            campaign.do(c.Next())


def glance(status: Status) -> list[Line]:
    lines = []
    cast = {
        name: one
        for name, one in status.characters.items()
        if one.present and one.condition != "dead"
    }
    width = min(20, max(map(len, cast), default=0))
    for name, one in cast.items():
        tracks = f"{screens.track(one, 'health'):>7} {screens.track(one, 'stability'):>7}"
        condition = "" if one.condition == "standing" else one.condition
        notes = filter(
            None, (screens.hand(one), screens.defense(one), condition, *labels(one.tags))
        )
        lines.append(
            Line(f"{name:<{width}} {tracks}  {' | '.join(notes)}", "bad" if condition else "plain")
        )
    lines += [
        Line(f"{n}: {screens.members(g)}") for n, g in status.minions.items() if g.present and g.up
    ]
    lines += [
        Line(f"{n}: {t.total}/{t.goal}") for n, t in status.tasks.items() if t.state == "open"
    ]
    return lines + screens.dead(status) + screens.meanings(status) + screens.queue(status)


def vocabulary(kind: str, status: Status, name: str | None) -> list[str]:
    """What may stand for a metavariable of a verb, such as CARD, when `name` is playing."""
    found = name_matches(name or "", status.characters.items())
    one = found[0][1] if len(found) == 1 else None
    if kind.startswith("ABILITY"):
        return [ability + ("=" if kind == "ABILITY=N" else "") for ability in ABILITIES]
    if one is None:
        return list(UNPUBLISHED) if kind == "CARD" and not status.in_round else []
    if kind == "CARD":
        return _cards_of(found[0][0], status)
    return {"WEAPON": [w.name for w in one.weapons or ()], "EFFECT": one.sustaining}.get(kind, [])


def _cards_of(name: str, status: Status, *types: str) -> list[str]:
    """Those that the character's open moves take, or their moves of some types."""
    if draw := offer(status.moves, "deal.hand", name):
        return [card for card in DECK if card not in draw.in_play]
    moves = (m for m in status.moves if m.name == name and (not types or m.type in types))
    return list(dict.fromkeys(card for move in moves for card in move.cards))


def continuations(words: list[str], typed: str, status: Status, speaker: str | None) -> list[str]:
    """What may come next in the shorthand."""
    if words[:1] == ["plan"] and typed[:1] != "@":
        return tactics.unplanned(status)
    if words and words[0] in NAMELESS:
        moves = offered(status.moves, words[0]) if len(words) == 1 else []
        return [card for move in moves for card in move.cards]
    if words[:1] == ["assign"]:
        words = words[1:]
    with suppress(Refused):
        if words and _starts_with_ability([*words, "1s"], status):
            speaker = _awaited("defend", status, speaker)
        elif words:
            speaker, words = _named(words[0], status), words[1:]
    if typed[:1] == "@":
        aimed = (move for move in status.moves if move.type in ("assign", "act"))
        found = (name for move in islice(aimed, 1) for name in (*move.targets, *move.tasks))
        return [f"@{name}" for name in found if name in {m.name for m in status.roster}]
    if typed[:1] == "-":
        return ["--specialty", "--label", "--hasten", "--mental", "--force", "--late", "--reason"]
    if typed[:1] in _FLAGS:
        kind = "WEAPON" if typed[0] == "+" else "ABILITY"
        return [typed[0] + word for word in vocabulary(kind, status, speaker)]
    if speaker and (words or (offer(status.moves, "deal.hand", speaker) and status.in_round)):
        types = ("assign",) if status.phase == "planning" else ("defend", "offset")
        cards = _cards_of(speaker, status, *types) or _cards_of(speaker, status)
        return [card for card in cards if card not in words]
    return [*ABILITIES, *(_NAME_FIRST if typed and speaker else ())]
