"""An index that follows the writing is the same as one that is made anew, for far less work."""

from contextlib import suppress
from random import Random

import pytest

from journal import JournalError
from journal.meta.notebook import index
from journal.meta.notebook.commands import RenamePage, WritePage

NAMES = ["Mill", "mill", "Mill (2)", "Łódź", "Lodz", "Ada", "Spy", "Ford", "Inn", "Keep", "Well"]


def contents(notebook):
    return (
        [(page.title, page.owner, page.sides) for page in notebook.pages],
        notebook.latest,
        {side: page.title for side, page in notebook.by_version.items()},
        {name: page.title for name, page in notebook.names.items()},
        [getattr(notebook.linked(name), "title", None) for name in (*NAMES, "lodź")],
    )


@pytest.mark.parametrize("seed", range(6))
def test_an_index_that_followed_is_the_same_as_a_new_one(given, seed):
    random = Random(seed)
    table = given("init T\ncharacter add Ada\ncharacter add Spy --npc --hidden")

    def write(campaign):
        for n in range(120):
            title, other = random.sample(NAMES, 2)
            secret, aliases = random.random() < 0.4, (other,) * (random.random() < 0.2)
            plain = WritePage(title, f"Text {n}", aliases=aliases, secret=secret)
            rare = (WritePage(title, clear=True, secret=secret), RenamePage(title, other))
            with suppress(JournalError):
                campaign.do(random.choice([*[plain] * 5, *rare, WritePage(title, "A %%b%%")]))
            for view in (campaign, campaign.seen_by("Ada")):
                known = view.notebook()
                anew = index.Notebook(known._state, known._roster, known._gone, gm=known.gm)
                assert contents(known) == contents(anew)

    table.campaign.batch(write)


def test_writing_ten_times_the_pages_looks_at_ten_times_the_names(given, monkeypatch):
    looks, fold = [], index.fold
    monkeypatch.setattr(index, "fold", lambda name: looks.append(name) or fold(name))

    def work(pages):
        looks.clear()
        lines = (
            f"page write P{n} Old --alias A{n}\npage write P{n} Hush --secret" for n in range(pages)
        )
        given("\n".join(["init T", *lines]))
        return len(looks)

    assert work(100) <= 11 * work(10)
