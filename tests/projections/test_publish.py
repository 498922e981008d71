"""What a published site and vault hold."""

import re
from pathlib import Path

import pytest

import projections
from journal import Forbidden, Unusable
from projections.publishing.archive import saved_as, zipped
from tests.published import MANIFEST, check_links, document, files_in, unzipped

STORY = """
    init "The Bell"
    character add Ada melee=4
    character add Lurker --npc --hidden melee=2
    page write "Sister Oda" "Keeps the **bell** of [[Wether Ford|the ford]]." --kind person --alias Oda
    page write "Sister Oda" "She rang it for the Drowned Court." --secret
    page write "Wether Ford" "Ask [[Nobody Yet]] about [[The Deep|the pool]]." --kind place
    page write "The Deep" "Eels." --secret
    page write Lurker "A thin man."
    session start "First night"
    scene "At Wether Ford" Ada
    note "Oda lends Ada a rope."
    note "Oda is lying." --secret
    note "You know Oda's voice." --to Ada
    thread open "Find the clapper" --about Oda --secret
    thread open "Return the rope" --about Oda
    thread open "Cross by dawn"
    thread close 2 "Crossed with [[Sister Oda|the nun]]."
    session end
    session start "Second night"
    scene "The tower" Ada
    note "[[Sister Oda|The nun]] is gone."
    damage Ada 3
"""
SECRETS = ("Lurker", "thin man", "Drowned", "Deep", "Eels", "lying", "voice", "clapper")
BOTH = pytest.mark.parametrize("format", ["html", "md"])


@pytest.fixture
def table(given):
    return given(STORY)


def published(table, format, viewer="gm", **options):
    campaign = table.campaign.seen_by(viewer)
    projections.publish(table.context.open(), campaign, "out", format=format, **options)
    return files_in(Path("out"))


def words(files, path):
    return " ".join(document(path, files[path]).text.split())


@BOTH
@pytest.mark.parametrize("secrets", [False, True])
def test_every_link_resolves(table, format, secrets):
    files = published(table, format, secrets=secrets)
    assert sum(path.startswith("pages/") for path in files) == (5 if secrets else 3)
    check_links(files)


def test_a_page_of_the_site_has_its_text_its_past_and_its_backlinks(table):
    files = published(table, "html")
    oda = words(files, "pages/sister-oda.html")
    for part in (
        "person · also Oda",
        "Keeps the bell of the ford.",
        "First mentionedSession 1, At Wether Ford Last mentionedSession 2, The tower",
        "Open threads Return the rope",
        "Oda lends Ada a rope.",
    ):
        assert part in oda
    assert 'href="../sessions/2.html"' in files["pages/sister-oda.html"]
    assert "Pages that link here Sister Oda" in words(files, "pages/wether-ford.html")
    assert "Suffered Session 2, The tower" in words(files, "pages/ada.html")
    assert table.campaign.receipt() in files["index.html"]
    assert "closed in Session 1" in words(files, "threads.html")


def test_a_session_links_its_names_and_its_neighbours(table):
    files = published(table, "html")
    first, second = files["sessions/1.html"], files["sessions/2.html"]
    assert 'href="../pages/sister-oda.html">Oda</a> lends' in first
    assert 'href="../pages/sister-oda.html">The nun</a> is gone' in second
    assert re.findall(r'rel="(prev|next)" href="(.*?)"', first + second) == [
        ("next", "../sessions/2.html"),
        ("prev", "../sessions/1.html"),
    ]


def test_a_vault_has_aliases_and_links_only_to_pages_that_it_has(table):
    files = published(table, "md")
    oda = files["pages/Sister Oda.md"]
    assert oda.startswith('---\naliases: ["Oda"]\nkind: "person"\n---\n\n# Sister Oda\n')
    assert "Keeps the **bell** of [[Wether Ford|the ford]]." in oda
    assert "Ask Nobody Yet about the pool." in files["pages/Wether Ford.md"]
    assert "> [[Sister Oda|Oda]] lends [[Ada]] a rope." in files["sessions/Session 1.md"]
    assert files["sessions/Session 2.md"].endswith("← [[Session 1]] · [[Contents]]\n")
    assert "Crossed with [[Sister Oda|the nun]]." in files["Threads.md"]


def test_a_link_in_a_table_stays_in_its_cell(table):
    table.play('rename Ada "Ada?"')
    assert "\n| [[Ada\\|Ada?]] | " in published(table, "md")["sessions/Session 2.md"]


@BOTH
def test_early_mentions_of_a_busy_page_are_links_to_their_sessions(table, format):
    table.play("\n".join(f'note "Oda tolls ({n})."' for n in range(50)))
    files = published(table, format)
    oda = words(files, next(path for path in files if "oda" in path.lower()))
    assert oda.count("Oda tolls") == 50 and "lends" not in oda
    assert re.search(r"Earlier mentions: \W*Session 1\W+Session 2", oda)


@BOTH
@pytest.mark.parametrize("viewer", ["gm", "Ada", "table"])
def test_it_is_safe_to_hand_out_whoever_publishes(table, format, viewer):
    everything = str(published(table, format, viewer)).lower()
    assert [secret for secret in (*SECRETS, "GM") if secret.lower() in everything] == []


@BOTH
def test_with_secrets_every_page_says_so(table, format):
    files = published(table, format, secrets=True)
    assert all(secret in str(files) for secret in SECRETS)
    unmarked = {path for path, text in files.items() if "For the GM alone" not in text}
    assert unmarked <= {MANIFEST, "style.css"}


def test_only_the_gm_publishes_secrets_and_only_in_a_known_format(table):
    with pytest.raises(Forbidden, match="leave out --secrets"):
        published(table, "html", "Ada", secrets=True)
    with pytest.raises(Unusable, match="choose html"):
        published(table, "pdf")
    assert not Path("out").exists()


@BOTH
@pytest.mark.parametrize("system", ["godwar", "gamecraft"])
def test_a_campaign_with_nothing_in_it_can_be_published(given, format, system):
    files = published(given(f"init New --system {system}"), format)
    assert sum(path.startswith("sessions/") for path in files) == 1
    check_links(files)


@BOTH
def test_the_zip_file_holds_what_the_folder_would(table, format):
    data = zipped(table.context.open(), table.campaign, format=format)
    assert unzipped(data) == published(table, format)


def test_the_zip_files_name_fits_a_header_and_tells_of_secrets(table, given):
    assert saved_as(table.campaign, format="md", secrets=True) == "the-bell-vault-secrets.zip"
    other = given('init "塩の道"').campaign
    assert saved_as(other) == f"{other.id}-site.zip"


def test_the_command_says_what_it_wrote(given, shell):
    given(STORY, "campaign.journal")
    assert "secrets: do not hand it out" in shell("publish site --secrets").out
    said = " ".join(shell("publish site --as Ada").out.split())
    assert "Published 2 sessions and 3 pages in site. Removed 2 old files." in said
    done = shell("publish site --json").json
    assert (done["files"], done["written"], done["start"]) == (10, 0, str(Path("site/index.html")))
    assert shell("publish site --as Ada --secrets").code == 1
    assert shell("publish campaign.journal").code == 2
