"""GodWar's events as sentences."""

from journal import Event
from journal.rules.system import Handlers
from projections import narration as shared
from projections.godwar.narration import actions, plans, powers, sheets, tasks, wounds

narrators = Handlers[Event](shared.narrators)
for topic in (sheets, plans, actions, wounds, tasks, powers):
    narrators.update(topic.narrators)
