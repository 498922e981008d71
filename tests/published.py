"""Reading what was published, as a browser or Obsidian would."""

import io
import posixpath
import re
from html.parser import HTMLParser
from urllib.parse import unquote
from zipfile import ZipFile

from markdown_it import MarkdownIt

MANIFEST = ".journal-published.json"
WIKILINK = re.compile(r"\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")
_ELSEWHERE = re.compile(r"https?://|mailto:|data:,$")


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.links, self.ids, self.text = set(), set(), [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)
        self.links += [value for name, value in attrs if name in ("href", "src")]
        self.ids.update(value for name, value in attrs if name == "id")

    def handle_data(self, data):
        self.text += data


def files_in(folder):
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in found}


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def document(path, text):
    """A note is rendered with all that Markdown allows: HTML, pictures and any link."""
    if path.endswith(".md"):
        markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
        markdown.validateLink = lambda url: True
        text = markdown.render(re.sub(r"\A---\n.*?\n---\n", "", text, flags=re.DOTALL))
    return Document(text)


def check_links(files):
    """Every link leads to a file and anchor that is there, and every file has a link to it."""
    documents = {p: document(p, text) for p, text in files.items() if p.endswith((".md", ".html"))}
    notes = [path for path in files if path.endswith(".md")]
    by_name = {posixpath.basename(path).removesuffix(".md"): path for path in notes}
    assert len({name.casefold() for name in by_name}) == len(notes)
    reached = {MANIFEST}
    for path, found in documents.items():
        for link in (link for link in found.links if not _ELSEWHERE.match(link)):
            file, _, anchor = link.partition("#")
            beside = posixpath.join(posixpath.dirname(path), unquote(file))
            target = posixpath.normpath(beside) if file else path
            assert target in files, (path, link)
            is_a_moment = target.startswith("replays/") and re.fullmatch(r"e\d+", anchor)
            assert is_a_moment or not anchor or anchor in documents[target].ids, (path, link)
            reached.add(target)
        for name, _ in WIKILINK.findall(files[path]) if path in notes else ():
            assert name in by_name, (path, name)
            reached.add(by_name[name])
    forwards = {path for path, text in files.items() if 'http-equiv="refresh"' in text}
    assert reached | forwards == {*files, MANIFEST}
