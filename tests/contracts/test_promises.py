"""A program written against a release keeps working, and format 1 keeps its meaning."""

import json

import pytest

from journal import SYSTEMS
from journal.log.entries import FORMAT
from tests.contracts import surface


@pytest.mark.parametrize("name", surface.PROMISES)
def test_nothing_that_was_promised_has_changed_or_gone(name):
    assert surface.pinned(name) - set(surface.PROMISES[name]()) == set()


@pytest.mark.parametrize("name", surface.PROMISES)
def test_nothing_becomes_public_by_accident(name):
    assert set(surface.PROMISES[name]()) - surface.pinned(name) == set(), surface.__doc__


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_header_and_the_events_are_as_their_format_pins_them(system):
    """Older programs ignore unknown fields, so even an added one needs a new format number."""
    pinned = surface.HERE / f"format-{FORMAT}-{system}.json"
    assert surface.stored_schemas(system) == json.loads(pinned.read_text("utf-8"))
