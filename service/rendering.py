"""The templates. Each rule system has a folder of them, named after it."""

from functools import cache
from pathlib import Path

import msgspec
from jinja2 import Environment

from projections.lines import Names, duration
from projections.moves import offer
from projections.recaps.page import environment


@cache
def _templates() -> Environment:
    templates = environment(Path(__file__).with_name("templates"))
    templates.auto_reload = False
    templates.globals.update(names_of=Names.of, duration=duration)
    templates.filters.update(builtins=msgspec.to_builtins)
    templates.filters["offer"] = lambda type, moves, name=None: offer(moves, type, name)
    return templates


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)
