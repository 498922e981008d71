"""All of GodWar's verbs."""

from cli.godwar import cast, gm, rounds
from cli.verbs import Verbs

verbs = Verbs("GodWar")
for topic in (cast, rounds, gm):
    verbs.update(topic.verbs)
