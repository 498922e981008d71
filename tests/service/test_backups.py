"""The backups that a server makes by itself, and going back to one."""

import shutil
from datetime import datetime, timedelta
from pathlib import Path

from journal import Store, backups
from tests.postgres import eventually
from tests.service.hosting import hosting
from tests.serving import FIGHT

FILE = Path("campaign.journal")


def test_play_and_a_sessions_end_are_backed_up_and_restored_from_the_host_screen(given, shell):
    given(FIGHT, FILE).context.close()
    with hosting(FILE) as host:
        campaign = host.store.campaign()
        token = campaign.new_token("Gil")
        assert host.browser.get("/host").is_success
        eventually(lambda: campaign.do({"type": "note", "text": "Rain."}) and backups.kept(FILE))
        length = campaign.do({"type": "session.end"}).seq
        eventually(lambda: backups.kept(FILE)[0].ends_session)
        name = Path(shell("backups --json").json[0]["file"]).name
        assert name in host.browser.get("/host").text
        campaign.do({"type": "note", "text": "Oops."})
        asked = host.post("restore", name=name).json()["ask"]
        assert (
            asked == f"This drops entry {length + 1} of The Papacy Affair."
            and len(campaign) > length
        )
        assert host.post("restore", name=name, agreed=asked).json()["outcomes"][0]["good"]
        with host.client(headers={"Authorization": f"Bearer {token}"}) as gil:
            answer = gil.post(
                f"/api/campaigns/{campaign.id}/commands", json={"type": "note", "text": "On."}
            )
            assert answer.json()["seq"] == length + 1
    assert "Oops." in shell("log -j campaign.journal.before-restore-1").out
    assert shell("verify").code == 0 and backups.folder_of(FILE).stat().st_mode & 0o077 == 0


def test_a_full_disk_stops_the_backup_and_not_play(given, monkeypatch):
    given(FIGHT, FILE)
    usage = shutil.disk_usage(".")._replace(free=10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    with hosting(FILE) as host:
        campaign = host.store.campaign()
        eventually(
            lambda: (
                campaign.do({"type": "note", "text": "Rain."})
                and "nearly full" in host.browser.get("/host").text
            )
        )
    assert list(backups.folder_of(FILE).iterdir()) == []


def test_old_backups_are_thinned_out():
    now = datetime(2031, 6, 30, 23)
    made = [
        backups.Backup(Path(str(n)), now - timedelta(hours=12 * n), n == 3, 0) for n in range(730)
    ]
    kept = [each for each in made if each not in backups.needless(made, now)]
    assert kept[:4] == [made[0], made[2], made[3], made[4]]
    assert 30 < len(kept) < 42 and len({f"{each.at:%Y-%m}" for each in kept}) == 12


def test_a_restore_says_what_it_drops_and_keeps_only_the_links_of_seats_in_both(given, shell):
    table = given(FIGHT, FILE)
    length = len(table.campaign)
    shell("backup old.journal")
    table.play("seat add Late")
    tokens = [table.campaign.new_token(seat) for seat in ("Gil", "Yara", "Late")]
    table.play("seat revoke Yara")
    told = f"This drops entries {length + 1} to {length + 2} of The Papacy Affair."
    assert (
        shell("restore old.journal --dry-run").out.startswith(told) and len(table.campaign) > length
    )
    assert shell("restore old.journal").out.startswith(told)
    with Store(FILE) as store:
        assert [bool(store.seat_of(token)) for token in tokens] == [True, False, False]
