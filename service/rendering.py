"""The templates. Each rule system has a folder of them, named after it."""

import json
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment

from projections.notebook.markup import as_html
from projections.recaps.page import environment


@cache
def _templates() -> Environment:
    templates = environment(Path(__file__).with_name("templates"))
    templates.auto_reload = False
    templates.filters.update(
        json=partial(json.dumps, separators=(",", ":"), ensure_ascii=False),
        query=partial(urlencode, doseq=True),
        markdown=as_html,
    )
    return templates


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)
