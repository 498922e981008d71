"""The narrators that every rule system starts from."""

from journal import Event
from journal.rules.engine.handlers import Handlers
from projections.wording.narration import notebook, play, record
from projections.wording.narration.play import option_set as option_set
from projections.wording.narration.play import sheet_key as sheet_key
from projections.wording.narration.play import silent as silent

narrators = Handlers[Event]({**play.narrators, **record.narrators, **notebook.narrators})
