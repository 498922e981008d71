"""A table that stays up: the shipped unit and Caddyfile, and two rounds played by post."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from journal import Store
from tests.harness import COMMAND, ROOT, environment
from tests.postgres import eventually, free_port, missing
from tests.service.playing import at_rest, button, fill, play, press, wanted
from tests.service.test_nginx import listens
from tests.serving import serving

FILE = "campaign.journal"
ON_LOOPBACK = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n"
CAST = """
character add Ada melee=3 dodge=3 toughness=20
character add Bo melee=3 dodge=3 toughness=20
minions add Rats --count 1 --destiny 1 --result 31 --health 500
seat add Pat --plays Ada
seat add Kim --plays Bo
"""


@contextmanager
def caddy(folder, port, upstream):
    program = shutil.which("caddy") or missing("Caddy")
    text = (ROOT / "examples" / "Caddyfile").read_text("utf-8").replace("{\n", ON_LOOPBACK, 1)
    text = text.replace("table.example.org {", f"https://127.0.0.1:{port} {{").replace(
        ":8600", f":{upstream}"
    )
    (folder / "Caddyfile").write_text(text)
    own = environment(HOME=str(folder), XDG_DATA_HOME=str(folder))
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen([program, "run"], cwd=folder, env=own, stderr=log) as process,
    ):
        try:
            eventually(lambda: listens(port) and list(folder.glob("caddy/certificates/**/*.crt")))
            yield
        finally:
            process.kill()


def test_systemd_accepts_the_unit(tmp_path):
    program = shutil.which("systemd-analyze") or missing("systemd")
    unit = (ROOT / "examples" / "journal.service").read_text("utf-8")
    (tmp_path / "journal.service").write_text(unit.replace("/opt/journal/bin/journal", COMMAND))
    done = subprocess.run([program, "verify", "journal.service"], capture_output=True, text=True)
    assert done.returncode == 0 and "journal.service" not in done.stderr, done.stderr


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_host_link_lasts_across_starts_until_it_is_reset(request, shell, database):
    location = FILE if database == "sqlite" else request.getfixturevalue("postgres").new_database()
    port = free_port()
    link = shell(f"host-link --json --public-url http://127.0.0.1:{port} -j", location).json["link"]
    with httpx.Client(trust_env=False, follow_redirects=True) as browser:
        with serving(location, port=port):
            assert browser.get(link).status_code == 404
        with serving(location, "--host-screen", port=port):
            assert "Start a campaign" in browser.get(link).text
        with serving(location, "--host-screen", port=port) as server:
            made = browser.post(
                f"{server.url}/host/campaigns",
                json={"key": "k", "name": "Salt", "system": "godwar"},
            )
            assert made.is_success and shell("host-link --reset -j", location).code == 0
            assert (
                browser.get(f"{server.url}/host").status_code
                == browser.get(link).status_code
                == 401
            )


def test_two_rounds_by_post(tmp_path, chromium, chat, shell):
    port, upstream = free_port(), free_port()
    public, kept = f"https://127.0.0.1:{port}", {}

    def server():
        return serving(FILE, "--host-screen", "--public-url", public, port=upstream)

    @contextmanager
    def visit(who, address):
        """Only the cookies outlast a visit."""
        with chromium.new_context(ignore_https_errors=True, storage_state=kept.get(who)) as context:
            page = context.new_page()
            page.goto(address)
            yield page
            kept[who] = context.storage_state()

    def give_id(page, id):
        page.locator("#connection.live").wait_for()
        press(page, "Alerts")
        fill(page, {"My Discord id": id})
        press(page, "Done")

    def deal(gm, label):
        press(gm, label, "Plan for the foes…", "Use this plan")

    def answer(page):
        if "Defend, or take it" in wanted(page).inner_text():
            return press(page, "Take it")
        at_rest(page).get_by_role("group", name="In hand").get_by_role("checkbox").first.click()
        play(page, "Melee", "Rats", "Attack Rats, then Ready")
        if "Defend, or take it" in wanted(page).inner_text():
            press(page, "Take it")
        return None

    with caddy(tmp_path, port, upstream):
        link = shell(f"host-link --json --public-url {public}").json["link"]
        with server():
            with visit("99", link) as gm:
                gm.get_by_label("Name").fill("By post")
                gm.get_by_role("button", name="Start the campaign").click()
                gm.wait_for_url("**/table/**")
                table = gm.url
                gm.goto(f"{public}/host")
                gm.get_by_label("The webhook's address").fill(chat.discord)
                gm.get_by_role("button", name="Test").click()
                expect(gm.locator("#channels")).to_contain_text("It works")
            (tmp_path / "cast.play").write_text(CAST)
            assert shell("run cast.play").code == 0
            for id, seat in (("11", "Pat"), ("22", "Kim")):
                with visit(
                    id, shell(f"seat link {seat} --json --public-url {public}").json["link"]
                ) as page:
                    give_id(page, id)
            with visit("99", table) as gm:
                give_id(gm, "99")
                deal(gm, "Deal round 1")
        visits = []
        while visits.count("99") < 2:
            with server():
                eventually(lambda: len(chat.pinged) > len(visits))
                visits.append(who := chat.pinged[len(visits)])
                address = next(text for text in chat.texts[::-1] if f"<@{who}>" in text).split()[-1]
                with visit(who, address) as page:
                    page.locator("#connection.live").wait_for()
                    expect(page).to_have_title(re.compile("^● Your move"))
                    if who != "99":
                        answer(page)
                    elif visits.count("99") == 1:
                        deal(page, "End it and deal round 2")
                    else:
                        press(page, "End the round")
                        chat.hears("**Round 2**")
                        expect(button(page, "Deal round 3")).to_be_visible()
    assert sum("**Round" in text for text in chat.texts) == 2 and "/join/" not in str(chat.texts)
    assert link.rpartition("/")[2] not in (tmp_path / "caddy.log").read_text()
    with Store(FILE) as store:
        assert len(list(store.campaign().events("action.applied"))) == 6
