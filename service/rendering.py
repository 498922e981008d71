"""The templates. Each rule system has a folder of them, named after it."""

import json
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment
from markupsafe import Markup, escape

from projections.notebook.markup import as_html
from projections.recaps.model import Face
from projections.recaps.page import environment
from projections.wording import card_marks, links
from service.live import fragments
from service.systems import screens_of


@cache
def _templates() -> Environment:
    templates = environment(Path(__file__).with_name("templates"))
    templates.auto_reload = False
    templates.filters.update(
        json=partial(json.dumps, separators=(",", ":"), ensure_ascii=False),
        query=partial(urlencode, doseq=True),
        markdown=as_html,
        card=_card,
        chip=_chip,
        words=words,
        fragment=fragments.fragment,
        once=fragments.once,
    )
    templates.globals.update(words=words)
    return templates


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    """It sees its arguments and nothing else, so `fragments.once` can take it."""
    found: Callable[..., Markup] = getattr(_templates().get_template(template).module, name)
    return found


def printed(template: str, name: str, *models: object) -> Markup:
    """What a macro prints. If that is a fragment, its slot."""
    return fragments.once(macro(template, name), *models)


def words(text: str) -> Markup:
    """With its cards drawn, and each link as the words that it shows."""
    return with_cards(links.plain(text), escape)


def with_cards(text: str, show: Callable[[str], Markup]) -> Markup:
    """`show` prints the words between the cards."""
    face = screens_of(fragments.current().system).face
    html = [
        (_chip(card) if (card := face(piece)) else Markup()) if is_card else show(piece)
        for piece, is_card in card_marks.pieces(text.replace(" -> ", " → "))
    ]
    return html[0] if len(html) == 1 else Markup("".join(html))


@lru_cache(1024)
def _card(face: Face, worth: int | None = None) -> Markup:
    return macro("cards.html", "card")(face, worth)


@lru_cache(256)
def _chip(face: Face) -> Markup:
    return macro("cards.html", "inline")(face)
