"""The manual's examples are run, and its generated pages and links are checked."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from cli import help, verbs
from tests import generated
from tests.harness import ROOT, environment

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [(language, text) for language, text in found if language in languages]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def with_blocks(*languages):
    pages = [page for page in PAGES if blocks(page, *languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def examples(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")


@with_blocks("sh", "console")
def test_a_pages_commands_work_in_order_and_print_what_it_shows(shell, page):
    """In a console block, the lines after a command are some of its output, or of its refusal."""
    for language, text in blocks(page, "sh", "console"):
        if re.match(r"(\$ )?journal (init|run) ", text):
            Path("campaign.journal").unlink(missing_ok=True)
        steps = (
            re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]
            if language == "console"
            else text.splitlines()
        )
        for step in filter(str.strip, steps):
            line, *shown = step.splitlines()
            assert line.startswith("journal "), line
            done = shell(line.removeprefix("journal "))
            assert done.code == any(row.startswith("hint:") for row in shown), (line, done.err)
            said = " ".join((done.out + done.err).split())
            for row in shown:
                assert " ".join(row.split()).strip("…") in said, (line, done.out, done.err)


@with_blocks("play")
def test_a_pages_play_scripts_play(given, page):
    for _, script in blocks(page, "play"):
        assert len(given(script).campaign) > 1


@with_blocks("python")
def test_a_pages_python_runs(page):
    program = "\n".join(text for _, text in blocks(page, "python"))
    done = subprocess.run(
        [sys.executable, "-c", program], env=environment(), capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


@with_blocks("sql")
def test_a_pages_queries_find_something(shell, page):
    shell("run --quiet examples/salt-road.play")
    for _, query in blocks(page, "sql"):
        assert shell("sql --json", query).json, query


def test_the_library_example_runs():
    done = subprocess.run(
        [sys.executable, "examples/library.py"], capture_output=True, text=True, check=True
    )
    assert done.stdout.startswith("Now: 10\nThen: 3\n")


@pytest.mark.parametrize("name", generated.FILES)
def test_a_generated_file_is_current(name):
    assert (ROOT / name).read_text("utf-8") == generated.FILES[name](), "run `make docs`"


def test_every_verb_and_parameter_has_help():
    for verb in help.every_verb(None):
        assert verb.summary.endswith("."), verb.name
        assert all(param.help for param in verbs.built(verb).params), verb.name


@pytest.mark.parametrize(("page", "letter", "last"), [("godwar", "G", 48), ("gamecraft", "C", 16)])
def test_a_rules_page_has_every_rule_and_option(given, page, letter, last):
    text = (ROOT / f"docs/{page}.md").read_text("utf-8")
    options = [f"`{option.name}`" for option in given(f"init T --system {page}").campaign.options()]
    assert {f"{letter}{n}" for n in range(1, last + 1)} <= set(re.findall(r"\w+", text))
    assert [option for option in options if option not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere_and_the_readme_lists_it(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        assert (target := page.parent / (file or page.name)).exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)
    assert page.parent == ROOT or f"docs/{page.name}" in (ROOT / "README.md").read_text("utf-8")
