"""A page without a browser: it reads the served HTML, and sends what the scripts would."""

import json
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl

from journal import Refused, Unusable
from service.forms import presses
from service.live.long_reads import LongReads
from service.screens import drawing
from service.screens.screen_context import ScreenContext

_REGIONS = ("section", "div", "nav", "ol")
_EMPTY_TAGS = ("input", "img", "br", "meta", "link")


@dataclass(eq=False)
class Node:
    tag: str
    attrs: dict
    parent: "Node | None"
    children: list = field(default_factory=list)

    def all(self, *tags):
        for child in self.children:
            if isinstance(child, Node):
                if not tags or child.tag in tags:
                    yield child
                yield from child.all(*tags)

    def around(self, tag):
        return self if self.tag == tag else self.parent and self.parent.around(tag)

    @property
    def text(self):
        """As a screen reader says it."""
        said = (each if isinstance(each, str) else each.text for each in self.children)
        if "aria-label" in self.attrs and self.tag not in _REGIONS:
            return self.attrs["aria-label"]
        return " ".join(" ".join(said).split())


class _Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = self._open = Node("", {}, None)
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        node = Node(tag, dict(attrs), self._open)
        self._open.children.append(node)
        if tag not in _EMPTY_TAGS:
            self._open = node

    def handle_endtag(self, tag):
        self._open = self._open.around(tag).parent

    def handle_data(self, data):
        self._open.children.append(data)


def _controls(place):
    return [each for each in place.all("input", "select", "textarea") if "name" in each.attrs]


def _label(control):
    if label := control.around("label"):
        return label.text
    labels = control.around("form").all("label")
    return next(each.text for each in labels if each.attrs.get("for") == control.attrs["id"])


def _is_choice(control):
    return control.attrs.get("type") in ("checkbox", "radio")


def _served(control):
    attrs = control.attrs
    if _is_choice(control):
        return [attrs["value"]] if "checked" in attrs and "disabled" not in attrs else []
    if control.tag == "select":
        options = list(control.all("option"))
        return [next((o for o in options if "selected" in o.attrs), options[0]).attrs["value"]]
    return ["".join(control.children) if control.tag == "textarea" else attrs.get("value", "")]


class Page:
    def __init__(self, campaign, query="", screen="table", store=None):
        self.long_reads = store and LongReads(store)
        self.campaign, self.query, self.screen, self.drafts = campaign, query, screen, {}
        self.draw()

    def draw(self):
        query = parse_qsl(self.query, keep_blank_values=True)
        visit = ScreenContext(
            self.campaign, self.screen, query, self.drafts, long_reads=self.long_reads
        )
        self.html = str(drawing.draw(visit).fragments.whole())
        self._root = _Reader(self.html).root
        return self

    def _by_id(self, id):
        return next((each for each in self._root.all() if each.attrs.get("id") == id), None)

    @property
    def front(self):
        return self._by_id("dialog") or self._root

    @property
    def wanted(self):
        return self._by_id("wanted").text

    @property
    def preview(self):
        found = (each for each in self.front.all("div") if each.attrs.get("class") == "preview")
        return " ".join(each.text for each in found).strip()

    def values(self, form):
        values = {}
        for control in _controls(form):
            values.setdefault(control.attrs["name"], []).extend(_served(control))
        draft = self.drafts.get(form.attrs["id"], {})
        for control in _controls(form):
            name = control.attrs["name"]
            if name in draft and not _is_choice(control):
                values[name] = draft[name]
        return values

    def _control(self, label, is_choice):
        shown = [c for c in _controls(self.front) if c.attrs.get("type") != "hidden"]
        found = [c for c in shown if _is_choice(c) == is_choice]
        named = [c for c in found if _label(c) == label or _label(c).startswith(f"{label} ")]
        assert named, f"no {label} among {[_label(each) for each in found]}"
        assert "disabled" not in named[0].attrs, f"{label} is out of use"
        return named[0]

    def _remember(self, control, values):
        form = control.around("form")
        self.drafts.setdefault(form.attrs["id"], {})[control.attrs["name"]] = values
        if "data-live" in form.attrs:
            self.draw()

    def tap(self, *labels):
        for label in labels:
            control = self._control(label, True)
            same = [
                each
                for each in _controls(control.around("form"))
                if each.attrs["name"] == control.attrs["name"]
            ]
            was_on = control.attrs.pop("checked", False) is not False
            if control.attrs["type"] == "radio":
                for each in same:
                    each.attrs.pop("checked", None)
            if control.attrs["type"] == "radio" or not was_on:
                control.attrs["checked"] = None
            self._remember(control, [value for each in same for value in _served(each)])
        return self

    def fill(self, fields):
        for label, value in fields.items():
            control = self._control(label, False)
            if control.tag == "select":
                value = {o.text: o.attrs["value"] for o in control.all("option")}[value]
            self._remember(control, value if isinstance(value, list) else [str(value)])
        return self

    def button(self, label):
        return next((each for each in self.front.all("button") if each.text == label), None)

    def can_press(self, label):
        return "disabled" not in self.button(label).attrs

    def sends(self, label):
        button = self.button(label)
        assert self.can_press(label), f"{label} is out of use: {self.preview}"
        form, values = button.around("form"), {}
        if form and "data-alone" not in button.attrs:
            values = self.values(form)
            for control in _controls(form):
                given = "".join(values[control.attrs["name"]]).strip()
                assert given or "required" not in control.attrs, f"{_label(control)} is empty"
        commands = json.loads(button.attrs["data-commands"])
        return presses.Press(commands, values, button.attrs.get("data-answers"))

    def try_to_press(self, label):
        """Return the refusal, if any."""
        button = self.button(label)
        assert button, f"no {label} among {[each.text for each in self.front.all('button')]}"
        if "data-opens" in button.attrs:
            assert self.can_press(label), f"{label} is out of use"
            self.query = button.attrs["data-opens"]
        else:
            try:
                presses.record(self.campaign, self.sends(label), None)
            except (Refused, Unusable) as error:
                return presses.refused(self.campaign, error).refusal
            self.drafts.clear()
            self.query = self.query if "data-stays" in button.attrs else ""
        self.draw()
        return None

    def do(self, *steps):
        """A dict fills fields in. Text presses the button of that name, or else taps the choice."""
        for step in steps:
            if isinstance(step, dict):
                self.fill(step)
            elif self.button(step):
                assert self.try_to_press(step) is None
            else:
                self.tap(step)
        return self
