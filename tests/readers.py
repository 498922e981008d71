"""All that one viewer can get out of a campaign, and the checks that their export must pass."""

import subprocess
import sys
from pathlib import Path

import msgspec

import projections
from journal import Store, verify_file
from projections.logbook.undo_report import undo_report
from projections.notebook.history import cleared_pages
from projections.publishing.archive import zipped
from projections.recaps import formats
from service.channel import posts, settings
from service.screens import drawing
from service.screens.screen_context import ScreenContext
from tests.harness import ROOT
from tests.published import unzipped

SEARCHED = ("vampire", "slip*")


def _read(store, view, since):
    titles = [each.title for each in projections.pages(view)]
    yield projections.log(view), projections.log(view, all=True)
    yield [projections.explain(view, seq) for seq in range(since, len(view) + 1)]
    yield [projections.page(store, view, title, all=True) for title in titles]
    yield [projections.page_history(view, title) for title in (*titles, *cleared_pages(view))]
    yield projections.threads(view, all=True), projections.handouts(store, view)
    yield projections.previously(view, since=1), view.session_titles(), projections.audit(view)
    yield [projections.search(store, view, word, all=True, limit=500) for word in SEARCHED]
    recap = projections.recap(view, all=True)
    for session in view.session_titles():
        yield projections.replay(view, session=session, secrets=True)
    yield [projections.replay(view, dispute=each.id, secrets=True) for each in view.disputes()]
    yield recap, [formats.rendered(recap, format) for format in ("html", "discord")]


def channel_posts(view, since):
    """What a chat channel would be told that caught up now, from `since` on."""
    first = view.entry(max(1, since - 1))
    for url in ("http://127.0.0.1/api/webhooks/1/x", "http://127.0.0.1/slack"):
        job = posts.Job(settings.Progress(first.seq, first.hash), "none yet")
        while job.message:
            readers = posts.Readers({}, (), "https://table.test", 0)
            job = posts.next_job(view.seen_by("gm"), settings.channel_at(url), job.after, readers)
            yield job.message


def everything_for(store, view, since=1):
    """As one text. Entries from `since` on are also looked at one by one."""
    entries = [view.entry(seq) for seq in range(since, len(view) + 1)]
    export = b"".join(view.export())
    outputs = [
        *_read(store, view, since),
        [(view.status(entry.seq), view.roster(entry.seq)) for entry in entries],
        [projections.diff(view, entry.seq) for entry in entries],
        [undo_report(view, entry) for entry in entries if not entry.header.is_play],
        [unzipped(zipped(store, view, format=format)) for format in ("html", "md")],
        [
            drawing.draw(ScreenContext(view, screen, []))[1].whole()
            for screen in ("table", "cast", "record")
        ],
        export.decode(),
        list(channel_posts(view, since)),
    ]
    Path("theirs.jsonl").write_bytes(export)
    with Store("theirs.jsonl") as exported:
        outputs += _read(exported, exported.campaign(), since)
    return msgspec.json.encode(outputs, enc_hook=str).decode()


def check_verifiers(campaign, receipt, player):
    """An earlier receipt still holds, and no audit finds fault."""
    view = campaign.seen_by(player)
    Path("checked.jsonl").write_bytes(b"".join(view.export()))
    now = campaign.verify(receipt).receipt
    assert verify_file("checked.jsonl", receipt=receipt, player=player).receipt == now
    script = [
        sys.executable,
        "-I",
        "-S",
        ROOT / "examples/verify_export.py",
        "checked.jsonl",
        receipt,
    ]
    assert subprocess.run(script, capture_output=True, text=True).stdout.endswith(f"{now}\n")
    with Store("checked.jsonl") as exported:
        for reader in (campaign, view, exported.campaign()):
            assert projections.audit(reader, receipts=[receipt]).findings == []
