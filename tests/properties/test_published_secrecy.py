"""No secret reaches published files, nor changes anything in them but the receipt."""

from pathlib import Path

import msgspec
import pytest

import projections
from journal.meta.notebook.commands import OpenThread, WritePage
from journal.rules.shared.commands import Note
from tests.published import check_links, document, files_in


def published(store, campaign, format, **options):
    projections.publish(store, campaign, format, format=format, **options)
    return files_in(Path(format))


def plant(campaign, stage):
    """Secrets of every kind, about someone whom everyone knows. Each has `Hush` in it."""
    entries = campaign.entries(live=False)
    foe = next(entry.command for entry in entries if getattr(entry.command, "hidden", False))
    known = next(m.name for m in campaign.status().roster if not (m.hidden or m.retired))
    name = f"Hush{stage}foe"
    for command in (
        msgspec.structs.replace(foe, name=name),
        WritePage(name, f"Hush, {known} must wait for the reveal."),
        WritePage(known, f"Hush, see [[{name}]].", aliases=(f"Hush{stage}alias",), secret=True),
        WritePage(f"Hush{stage}page", f"Hush, {known}.", kind="place", secret=True),
        WritePage(f"{known}?", "Hush: this title wants a public page's file.", secret=True),
        OpenThread(f"Hush, {known}.", about=(known,), secret=True),
        Note(f"Hush, {known}.", secret=True),
        Note(f"Hush, {known}.", to=campaign.status().roster[0].name),
    ):
        campaign.do(command)


def never_told(campaign):
    """The secret texts and hidden names of random play itself."""
    shared = {campaign.entry(v.entry).events[0] for _, v in campaign.events("note.shared")}
    for entry in campaign.entries(live=False):
        command = entry.command
        private = getattr(command, "secret", False) or (isinstance(command, Note) and command.to)
        if private and entry.events[0] not in shared:
            yield command.text
    added = (v for _, v in campaign.events("roster.added", live=False))
    revealed = (v for _, v in campaign.events("roster.revealed", live=False))
    hidden, told = set(), {v.name.split()[0] for v in revealed}
    for event in added:
        (hidden if event.hidden else told).add(event.name.split()[0])
    yield from sorted(hidden - told)


@pytest.mark.parametrize("seed", range(2))
def test_no_secret_reaches_published_files(store, player, system, seed):
    playing = player(system, seed)
    campaign = playing.campaign
    for stage in range(3):
        campaign.batch(lambda _: [playing.step() for _ in range(150)])
        view = campaign.seen_by(campaign.status().roster[0].name) if stage % 2 else campaign
        for format in ("html", "md"):
            before, receipt = published(store, view, format), campaign.receipt()
            with campaign.trial():
                plant(campaign, stage)
                whole = published(store, campaign, format, secrets=True)
                after = published(store, view, format)
                planted = campaign.receipt()
            assert {f"Hush{stage}{what}" in str(whole) for what in ("foe", "alias", "page")} == {
                True
            }
            assert list(after) == list(before) and "hush" not in str(after).lower()
            for path in (path for path in before if not path.startswith(".")):
                assert after[path].replace(planted, receipt) == before[path], path
            check_links(after)
            check_links(whole)
            shown, all_shown = (
                " ".join(document(*file).text for file in files.items()) for files in (after, whole)
            )
            secrets = list(never_told(campaign))
            assert [secret for secret in secrets if secret in shown] == []
    assert sum(secret in all_shown for secret in secrets) >= 3
