"""Using the power of a face card or a major arcanum."""

from journal.rules.godwar.values import TRACKS, Arcanum
from journal.text import counted
from projections.godwar.phrases import from_the_hand, on_an_action
from projections.wording.lines import Line
from service.forms import fields
from service.forms.models import Choice
from service.godwar import hand
from service.godwar.picks import Play

_POWERS = {
    "magician": "The whole hand is discarded and drawn anew, and some stability comes back.",
    "priestess": "From the hand, it shows every hero their next cards. On an action about a woman or a mystery, it counts 15.",
}


def power(play: Play) -> None:
    move, form = play.moves[0], play.form
    if "facet" in move.needs:
        known = [Choice(facet, facet.replace("-", " ").capitalize()) for facet in move.effects]
        facet = play.choose(
            "_facet", "For", [*known, Choice("other:", "Something else")], move.effects[0]
        )
        if facet == "other:":
            form.fields.append(fields.text("facet", "What the table agreed", required=True))
        form.preview = [Line("It then counts 0, and gives this instead.", "sums")]
    meaning = play.context.status.arcana.get(play.cards[0])
    if meaning and "effect" not in move.needs:
        _house_meaning(play, meaning)
    elif "effect" in (*move.needs, *move.takes):
        # A worth by itself is enough of an agreement.
        required = "effect" in move.needs and not play.context.one("value")
        label = "What the table agreed that it does"
        form.fields.append(fields.text("effect", label, required=required))
    if "value" in move.takes:
        worth = fields.number("value", "What it is then worth", hint="0")
        worth.folded = form.fields[-1].folded
        form.fields.append(worth)
    if "draw" in move.needs and not play.context.one("effect"):
        label = f"Draw {counted(move.count or 0, 'card')} from the real deck, and tap them here"
        form.fields.append(hand.deck_field("draw", label, move.count or 0))
    if told := _POWERS.get(play.cards[0]):
        form.preview = [Line(told, "sums")]
    command = {"type": "power", "name": play.name, "card": play.cards[0]}
    play.offer("Use its power", command | ({"facet": facet} if "facet" in move.needs else {}), None)


def _house_meaning(play: Play, meaning: Arcanum) -> None:
    play.form.fields.append(fields.text("effect", "Another effect, this once", folded=True))
    healed = None
    if play.context.one("effect") or play.context.one("value"):
        told = "That replaces its house meaning this once, and the log says so."
    elif "value" in play.moves[0].takes:
        told = f"It then {on_an_action(meaning) or 'counts 0'}."
    elif does := from_the_hand(meaning):
        told = f"It is discarded, and {does}."
        healed = TRACKS[meaning.mental] if meaning.heal else None
    elif on_an_action(meaning):
        told = "From the hand, it is only discarded. Put it on an action first."
    else:
        told = "It is discarded, and the table is told."
    play.form.preview = [Line(told), *play.full_already(play.name, healed)]
