"""The table in Chromium, through a real nginx with TLS that is set up as docs/service.md says."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.harness import ROOT
from tests.postgres import eventually, free_port, missing
from tests.service.hosting import hosting
from tests.service.playing import caught_up, press
from tests.serving import FIGHT, serving

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def documented(upstream):
    manual = (ROOT / "docs" / "service.md").read_text("utf-8")
    (block,) = [
        block for block in re.findall(r"```\w*\n(.*?)```", manual, re.S) if "proxy_pass" in block
    ]
    assert set(re.findall(r"proxy_pass (.*);", block)) == {"http://127.0.0.1:8600"}
    return block.replace("http://127.0.0.1:8600", upstream)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, port, upstream):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin") or missing("nginx")
    openssl = shutil.which("openssl") or missing("OpenSSL")
    words = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run([openssl, *words.split()], cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(f"""
        daemon off;
        master_process off;
        pid nginx.pid;
        events {{}}
        http {{
            access_log access.log;
            {" ".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)}
            server {{
                listen 127.0.0.1:{port} ssl;
                ssl_certificate cert.pem;
                ssl_certificate_key key.pem;
                {documented(upstream)}
            }}
        }}
    """)
    with subprocess.Popen(
        [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    ) as process:
        try:
            eventually(lambda: listens(port))
            yield
        finally:
            process.terminate()


def logs(folder):
    return "".join(log.read_text() for log in folder.glob("*.log"))


def test_players_join_move_and_hear_of_moves(given, tmp_path, sit):
    campaign = given(f"{FIGHT}\n    seat add GM --gm", tmp_path / "t.journal").campaign
    port = free_port()
    public, length = f"https://127.0.0.1:{port}", len(campaign)
    tokens = [campaign.new_token(seat) for seat in ("GM", "Gil")]
    with (
        serving(tmp_path / "t.journal", "--public-url", public, port=free_port()) as server,
        nginx(tmp_path, port, server.url),
    ):
        gm, gil = (sit(f"{public}/join/{token}", ignore_https_errors=True) for token in tokens)
        assert [cookie["secure"] for cookie in gil.context.cookies()] == [True]
        gil.route("**/receipt", lambda route: None)  # so that only the stream can bring the news
        press(gm, re.compile("^Deal"))
        assert len(campaign) == length + 1
        caught_up(gil, campaign)
    assert "/moves" in logs(tmp_path)
    assert not any(token in logs(tmp_path) for token in tokens)


@pytest.fixture
def host(tmp_path, chromium):
    port = free_port()
    public = f"https://127.0.0.1:{port}"
    with (
        hosting(tmp_path / "host.journal", public_url=public) as hosted,
        nginx(tmp_path, port, hosted.url),
        chromium.new_context(ignore_https_errors=True) as context,
    ):
        hosted.page = context.new_page()
        hosted.page.goto(hosted.server.host.link(public))
        yield hosted


@pytest.mark.parametrize("notes", [1, 600], ids=["small", "over 1 MB"])
def test_the_host_uploads_a_campaign(host, given, tmp_path, notes):
    campaign = given("init Salt", tmp_path / "other.journal").campaign
    campaign.batch(
        lambda _: [campaign.do({"type": "note", "text": "x" * 1000}) for _ in range(notes)]
    )
    (tmp_path / "salt.jsonl").write_bytes(b"".join(campaign.export()))
    with host.page.expect_file_chooser() as choosing:
        host.page.get_by_role("button", name="Import a file").click()
    with host.page.expect_response("**/host/import") as answer:
        choosing.value.set_files(tmp_path / "salt.jsonl")
    assert answer.value.status == 200
    expect(host.page.get_by_role("heading", name="Salt")).to_be_visible()
    assert host.store.campaign("Salt").receipt() == campaign.receipt()


def test_the_hosts_secret_is_not_logged_and_its_cookie_is_secure(host, tmp_path):
    assert host.link.rpartition("/")[2] not in logs(tmp_path)
    assert [cookie["secure"] for cookie in host.page.context.cookies()] == [True]
