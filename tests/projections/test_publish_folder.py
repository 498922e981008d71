"""Publishing touches nothing but its own files in its own folder."""

import errno
import json
import os
from pathlib import Path

import pytest

import projections
from journal import Refused, StorageError, Unusable
from projections.publishing.manifest import digest
from tests.published import MANIFEST, check_links, files_in

STORY = """
    init "The Bell"
    page write Oda "Keeps the bell."
    page write Oda "She is the traitor." --secret
    page write Traitors "Oda, for one." --secret
    note "Oda rings."
"""
SITE = Path("site")


@pytest.fixture
def table(given):
    return given(STORY)


@pytest.fixture
def publish(table):
    def run(folder=SITE, **options):
        return projections.publish(table.context.open(), table.campaign, folder, **options)

    return run


def put(path, text="mine"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")


def refusal(publish, error=Refused, **options):
    before = files_in(SITE)
    with pytest.raises(error) as raised:
        publish(**options)
    assert files_in(SITE) == before
    return str(raised.value)


def test_publishing_again_updates_and_drops_pages_and_leaves_the_users_files(table, publish):
    theirs = ("CNAME", ".git/HEAD", ".obsidian/app.json", "pages/mine.html")
    for name in theirs:
        put(SITE / name)
    publish()
    assert publish().written == 0
    table.play('page rename Oda "Mother Oda"')
    publish()
    files = files_in(SITE)
    assert "url=../pages/mother-oda.html" in files.pop("pages/oda.html")  # its old address
    assert [files.pop(name) for name in theirs] == ["mine"] * 4
    assert "pages/mother-oda.html" in files
    check_links(files)


@pytest.mark.parametrize("first", ["html", "md"])
def test_publishing_without_secrets_leaves_none_of_an_earlier_edition(publish, first):
    publish(format=first, secrets=True)
    publish()
    publish("fresh/site")
    assert files_in(SITE) == files_in(Path("fresh/site"))
    assert "traitor" not in str(files_in(SITE)).lower()


def test_a_file_that_it_did_not_make_is_not_written_over(publish):
    put(SITE / "index.html")
    assert "index.html, which `publish` did not make" in refusal(publish)
    assert os.listdir(SITE) == ["index.html"]


@pytest.mark.parametrize("name", ["pages/oda.html", "pages/traitors.html"])
def test_an_edited_file_is_neither_replaced_nor_deleted(publish, name):
    publish(secrets=True)
    put(SITE / name)
    assert f"{name} has been changed" in refusal(publish)
    (SITE / name).unlink()
    publish()
    check_links(files_in(SITE))


def test_a_file_that_is_edited_while_it_works_is_kept(publish):
    publish(secrets=True)
    with pytest.raises(Refused, match="has been changed"):
        publish(progress=lambda done, total: put(SITE / "pages/oda.html"))
    assert files_in(SITE)["pages/oda.html"] == "mine"


def test_other_line_ends_are_no_edit(publish):
    publish()
    (SITE / "index.html").write_bytes((SITE / "index.html").read_bytes().replace(b"\n", b"\r\n"))
    assert publish().written == 0


@pytest.mark.parametrize(
    ("link", "target"),
    [("pages", "outside"), ("index.html", "outside/file"), ("index.html", "outside/none")],
)
def test_it_follows_no_link_out_of_its_folder(publish, link, target):
    put("outside/file")
    SITE.mkdir()
    (SITE / link).symlink_to(Path(target).absolute())
    assert link in refusal(publish)
    assert files_in(Path("outside")) == {"file": "mine"}


def test_it_deletes_nothing_through_a_link(table, publish):
    publish()
    (SITE / "pages").rename("outside")
    (SITE / "pages").symlink_to(Path("outside").absolute())
    table.play("page write Oda --clear")
    assert "a link to another place" in refusal(publish)
    assert os.listdir("outside") == ["oda.html"]


def test_the_folder_itself_may_be_a_link(publish):
    Path("real").mkdir()
    SITE.symlink_to("real")
    publish()
    check_links(files_in(Path("real")))


@pytest.mark.parametrize("named", ["../kept.md", "pages/../../kept.md", "CNAME", "{here}/kept.md"])
def test_a_manifest_is_not_believed_about_other_files(publish, named):
    publish()
    for name in ("kept.md", SITE / "CNAME"):
        put(name)
    put(SITE / MANIFEST, json.dumps({"files": {named.format(here=Path.cwd()): [digest(b"mine")]}}))
    assert "which publishing never writes" in refusal(publish, Unusable)
    assert Path("kept.md").exists()


@pytest.mark.parametrize("text", ["", "[]", '{"files": {"index.html": 3}}'])
def test_a_broken_manifest_is_named(publish, text):
    put(SITE / MANIFEST, text)
    assert f"{MANIFEST} cannot be used" in refusal(publish, Unusable)


@pytest.mark.parametrize("folder", ["file", "file/site", "", "a\0b"])
def test_a_folder_that_cannot_be_one_is_refused(publish, folder):
    put("file")
    with pytest.raises(Unusable, match=r"not (the name of )?a folder"):
        publish(folder)
    assert Path("file").read_text() == "mine"


def test_a_file_where_a_subfolder_belongs_is_named(publish):
    put(SITE / "sessions")
    assert "sessions is a file" in refusal(publish)


@pytest.mark.parametrize(
    ("code", "hint"), [(errno.ENOSPC, "make room"), (errno.EROFS, "that you may write to")]
)
def test_a_full_or_read_only_disk_leaves_the_last_edition_whole(publish, monkeypatch, code, hint):
    publish()
    write, room = Path.write_bytes, iter([True, True])

    def write_while_there_is_room(path, data):
        if not next(room, False):
            raise OSError(code, os.strerror(code))
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_while_there_is_room)
    assert hint in refusal(publish, StorageError, secrets=True)


def test_it_can_be_interrupted_at_any_point_and_run_again(publish, monkeypatch):
    publish("fresh")
    replace = Path.replace
    steps = publish("counted", secrets=True).files + 2  # and the manifest, before and after
    for last in range(steps):
        allowed = iter(range(last))

        def replace_a_few(path, target, allowed=allowed):
            if next(allowed, None) is None:
                raise KeyboardInterrupt
            return replace(path, target)

        with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
            patched.setattr(Path, "replace", replace_a_few)
            publish(f"cut-{last}", secrets=True)
        publish(f"cut-{last}")
        assert files_in(Path(f"cut-{last}")) == files_in(Path("fresh"))


def test_the_drafts_of_a_killed_run_are_cleared_away(publish):
    put(SITE / ".journal-0123456789ab.tmp/0", "She is the traitor.")
    publish()
    assert "traitor" not in str(files_in(SITE))
