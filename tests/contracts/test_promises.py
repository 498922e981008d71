"""A program written against a release keeps working, and every format keeps its meaning."""

import json

import pytest

from journal import SYSTEMS
from journal.messages import FORMAT
from tests.contracts import surface


@pytest.mark.parametrize("name", surface.PROMISES)
def test_nothing_that_was_promised_has_changed_or_gone(name):
    now = set(surface.PROMISES[name]())
    assert {
        line
        for line in surface.pinned(name) - now
        if not (requires_less(line, now) or takes_more(line, now))
    } == set()


def requires_less(pinned, now):
    """To make something optional breaks no program."""
    what, found, required = pinned.partition(" requires ")
    fewer = (
        " ".join([what, "requires", *required.split()[:n]]) for n in range(len(required.split()))
    )
    return bool(found) and not now.isdisjoint(fewer)


def takes_more(pinned, now):
    """Nor does a further optional field inside a field."""
    field, found, schema = pinned.partition(" {")
    later = (line.removeprefix(field) for line in now if line.startswith(f"{field} {{"))
    return bool(found) and any(
        not list(losses(json.loads("{" + schema), json.loads(each))) for each in later
    )


def test_to_require_more_would_be_noticed():
    assert requires_less("disclose requires --round", {"disclose requires"})
    assert not requires_less("disclose requires --round", {"disclose requires --round --scene"})
    assert not requires_less("disclose --round", {"disclose requires"})


@pytest.mark.parametrize("name", surface.PROMISES)
def test_nothing_becomes_public_by_accident(name):
    assert set(surface.PROMISES[name]()) - surface.pinned(name) == set(), surface.__doc__


@pytest.mark.parametrize("system", SYSTEMS)
def test_all_that_is_stored_is_as_its_format_pins_it(system):
    """Older programs cannot know an added field, so even that needs a new format number."""
    assert surface.stored_schemas(system) == surface.pinned_schemas(FORMAT, system)


def losses(old, new, path=""):
    """Where a schema no longer reads what an older one allowed, or reads it differently."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if isinstance(old, list) and isinstance(new, list) and path.endswith(".enum"):
            yield from (f"{path}.{value}" for value in old if value not in new)
        elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            for pair in zip(old, new, strict=True):
                yield from losses(*pair, path)
        elif old != new and not (path.endswith(".maxLength") and (new or 0) > old):
            yield path
        return
    for key in old:
        yield from losses(old[key], new.get(key), f"{path}.{key}")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("format", range(1, FORMAT))
def test_the_events_of_every_earlier_format_keep_their_fields_and_defaults(format, system):
    pinned, now = surface.pinned_schemas(format, system), surface.stored_schemas(system)
    assert list(losses(pinned, now)) == []
    now["note.added"]["properties"]["secret"]["default"] = True
    assert list(losses(pinned, now)) == [".note.added.properties.secret.default"]
