"""GodWar's events as sentences."""

from journal import Event
from journal.rules.engine.handlers import Handlers
from projections.godwar.narration import actions, plans, powers, sheets, tasks, wounds
from projections.wording.narration import shared

narrators = Handlers[Event](shared.narrators)
for topic in (sheets, plans, actions, wounds, tasks, powers):
    narrators.update(topic.narrators)
