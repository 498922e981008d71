"""Readers of a campaign.

The names in `__all__` are the public API, described in docs/library.md. Every submodule is
private: what is in them may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from projections.logbook.differences import diff
from projections.logbook.entries import log
from projections.sheets.sheet import sheet
from projections.sheets.summaries import countdowns, hands, health, tasks

if TYPE_CHECKING:
    from journal.simulation.forecasting import forecast
    from projections.logbook.audit_report import audit
    from projections.logbook.explanation import explain
    from projections.notebook.handouts import handouts
    from projections.notebook.history import page_history
    from projections.notebook.pages import page, pages
    from projections.notebook.threads import threads
    from projections.publishing.folder import publish
    from projections.readmodel.searching import search
    from projections.recaps.compose import recap
    from projections.recaps.previously import previously
    from projections.replays.compose import replay

__all__ = [
    "audit",
    "countdowns",
    "diff",
    "explain",
    "forecast",
    "handouts",
    "hands",
    "health",
    "log",
    "page",
    "page_history",
    "pages",
    "previously",
    "publish",
    "recap",
    "replay",
    "search",
    "sheet",
    "tasks",
    "threads",
]

_ON_DEMAND = {
    "audit": "projections.logbook.audit_report",
    "handouts": "projections.notebook.handouts",
    "page": "projections.notebook.pages",
    "page_history": "projections.notebook.history",
    "pages": "projections.notebook.pages",
    "threads": "projections.notebook.threads",
    "publish": "projections.publishing.folder",
    "search": "projections.readmodel.searching",
    "forecast": "journal.simulation.forecasting",
    "explain": "projections.logbook.explanation",
    "previously": "projections.recaps.previously",
    "replay": "projections.replays.compose",
    "recap": "projections.recaps.compose",
}


def __getattr__(name: str) -> Any:
    """These load on first use, which keeps every recording command quick to start."""
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'projections' has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name]), name)
