"""Any title makes a safe file name, and users' text stays text."""

import json
import re
import unicodedata

import pytest
from hypothesis import given as for_any
from hypothesis import strategies as st

from journal.meta.notebook.commands import OpenThread, WritePage
from journal.rules.shared.commands import Note
from projections.publishing import manifest
from projections.publishing.archive import zipped
from projections.publishing.file_names import Names, for_vault, for_web
from projections.publishing.vault_text import Own, line, rewritten
from tests.published import MANIFEST, WIKILINK, check_links, document, unzipped

TITLES = [
    *("../../etc/passwd", "..", "a/b", "a\\b", "a:b", "A?B", "C:\\x", ".hidden", "dots...", "???"),
    *("CON", "nul.txt", "com1", "LPT²", "aux .x", "index", "Contents", "threads", "Session 1"),
    *(
        "Élise",
        "Elise",
        "Elise 2",
        "Map",
        "Map.md",
        "#tag",
        "a^b",
        "50% & %%",
        "塩" * 80,
        "🐉" * 80,
    ),
    *("塩" * 60, "<script>x</script>", '"; a: b', "`$= x`", "<% tp %>", "&lt;b&gt;", "_a_ *b*"),
]
TEXTS = [
    "<script>alert(1)</script> <img src=x onerror=alert(1)> <iframe src=//example.org>",
    "![[Oda]] !Oda ![x](https://example.org/x.png) !<https://example.org>",
    "[x](javascript:alert(1)) <javascript:alert(1)> [x](obsidian://open) [x](../../x)",
    "Oda(javascript:alert(1)) [[Oda]](javascript:alert(1)) [Oda](javascript:alert(1)) [[[Oda]]]",
    "[x]: javascript:alert(1)\n\n[x] Oda[x]",
    "---\ncssclasses: x\n---",
    "```dataviewjs\nrun()\n```\n\n~~~query\nx\n~~~\n\n    indented()\n\n`$= run()` <%* run() %>",
    "> - ```js\n>   run()\n>   ```",
    "a&#10;&#10;```js&#10;run()&#10;``` &lt;b&gt; &#91;&#91;Nowhere&#93;&#93; <http://a%00b%0Ac>",
    "[[Oda|<b onclick=x>]] [[Oda|`$= x`]] [[Oda|a|b\\]] [[Nowhere]] [[Oda#part]] [[../x]]",
    "%% hidden %% $x$ ==x== #tag key:: value {{x}}",
    "*" * 1500 + "deep" + "*" * 1500,
    "> " * 200 + "deep",
]
DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
BOTH = pytest.mark.parametrize("format", ["html", "md"])


def check_name(name):
    assert 0 < len(unicodedata.normalize("NFD", name).encode()) <= 120
    assert not re.search(r'[<>:"/\\|?*#^\[\]\x00-\x1f]|^[. ]|[. ]$', name)
    assert not DEVICE.match(unicodedata.normalize("NFKC", name))


def check_inert(files):
    for path, text in files.items():
        if not path.endswith((".html", ".md")):
            continue
        found = document(path, text)
        assert not found.tags & {"img", "iframe"}, path
        assert text.count("<script") == 2 * path.startswith("replays/"), path  # frames and player
        assert not [name for name in found.attributes if name.startswith("on")], path
        if path.endswith(".md"):
            ours = re.sub(r"`\d+:[0-9a-f]{64}`", "", text)  # the receipt
            assert not re.search(r"<|!\[|%%|(?<!\\)[`$]|(?<!\\)~~", ours), path
            assert "pre" not in found.tags
            assert not [each for each in WIKILINK.findall(text) if "|" in each[1]]


@for_any(st.text(max_size=80) | st.text("conulmpt1². /", max_size=8))
def test_any_title_makes_a_name_that_any_system_takes(title):
    for name in (for_web(title), for_vault(title)):
        check_name(name)
        assert manifest.decoded(manifest.encoded({f"pages/{name}.md": []}))


def test_names_differ_whatever_a_file_system_ignores():
    names = Names(["Contents"], " ")
    wanted = ("contents", "\u00c9", "e\u0301", "É 2", "Straße", "STRASSE")
    given = ["contents 2", "É", "e\u0301 2", "É 2 2", "Straße", "STRASSE 2"]
    assert [names.free(name) for name in wanted] == given


@BOTH
def test_hostile_titles_each_get_a_file_and_their_links_resolve(given, format):
    table = given('init "<b>../x</b>"\nsession start "<script>x</script> [[Map]]"')
    for title in TITLES:
        table.campaign.do(WritePage(title, f"See [[{TITLES[0]}]].", aliases=(f"x {title[:70]}",)))
        table.campaign.do(Note(f"About [[{title}]] and {title}"))
    files = unzipped(zipped(table.context.open(), table.campaign, format=format))
    pages = [path for path in files if path.startswith("pages/")]
    assert len({unicodedata.normalize("NFD", p).casefold() for p in pages}) == len(TITLES)
    for path in pages:
        check_name(path.removeprefix("pages/").rpartition(".")[0])
    assert set(manifest.decoded(files[MANIFEST].encode())) == set(files) - {MANIFEST}
    check_links(files)
    check_inert(files)
    for title, path in zip(TITLES, pages, strict=True):
        assert title in document(path, files[path]).text
        if format == "md":
            aliases = json.loads((re.findall(r"\A---\naliases: (.*)", files[path]) or ["[]"])[0])
            assert title in (*aliases, path[len("pages/") : -len(".md")])


@BOTH
def test_hostile_texts_stay_text(given, format):
    table = given("init T\npage write Oda Rings.")
    for number, text in enumerate(TEXTS):
        for command in (
            WritePage(f"P{number}", f"{text}\nend"),
            Note(text),
            OpenThread(text[:500]),
        ):
            table.campaign.do(command)
    files = unzipped(zipped(table.context.open(), table.campaign, format=format))
    check_links(files)
    check_inert(files)
    shown = "".join(document(path, text).text for path, text in files.items() if "pages/" in path)
    assert "<script>alert(1)</script>" in shown and "$= run()" in shown


SIGNS = [*"![]()<>`*_~#|\\&;:-+=$%1. \t\n", "\n\n", "Oda", "x", "&#10;", "http://a.b", "    "]


@for_any(st.lists(st.sampled_from(SIGNS), max_size=30).map("".join))
def test_no_mix_of_signs_makes_markup_of_its_own(text):
    def linked(words):
        return [Own("[[Oda]]") if part == "Oda" else part for part in re.split("(Oda)", words)]

    for written in (rewritten(text, linked), line(linked(text))):
        check_inert({"x.md": written})
        assert all(link.startswith("http://") for link in document("x.md", written).links)
        assert {name for name, _ in WIKILINK.findall(written)} <= {"Oda"}


def test_a_pages_own_layout_survives_in_the_vault():
    text = (
        "*One*\nand **two**, [here](https://example.org/a?b=c).\n\n"
        "- a\n  1. b\n  2. c\n- d\n\n> e\n>\n> f\n\n___\n\nEnd."
    )
    assert rewritten(f"# Top\n{text}", lambda words: [words]) == "### Top\n\n" + text.replace(
        "*One*", "*One*  "
    )
