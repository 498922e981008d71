"""Using the power of a face card or a major arcanum."""

from projections.lines import Line
from service.godwar import hand
from service.godwar.picks import Play
from service.pages import fields
from service.pages.models import Choice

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
    if "effect" in (*move.needs, *move.takes):
        # A worth by itself is enough of an agreement.
        required = "effect" in move.needs and not play.asking.one("value")
        label = "What the table agreed that it does"
        form.fields.append(fields.text("effect", label, required=required))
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
