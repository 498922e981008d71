"""What the Host screen does: campaigns, examples, imports, backups and sharing."""

import tempfile
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from journal import SYSTEMS, Store
from journal.meta.commands import AddSeat, RevokeSeat
from service.app import LARGEST_REQUEST
from service.network import listen
from tests.service.hosting import HOME, hosting, spoil

NOTE = {"type": "note", "text": "hello"}


@pytest.fixture
def host(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with hosting(tmp_path / "host.journal") as hosted:
        yield hosted
    assert not list(scratch.iterdir())


def exported(campaign):
    return b"".join(campaign.export())


def test_the_store_is_created_with_its_first_campaign(host):
    assert host.browser.get("/host").status_code == host.browser.get("/healthz").status_code == 200
    assert host.post("backup").json()["detail"] == "There is nothing to back up yet."
    assert not host.store.path.exists()
    campaign = host.start("Salt", decks="physical", **{"foe-health": "bands", "unknown": "x"})
    options = campaign.status().options
    assert (options["decks"], options.get("foe-health", "bands")) == ("physical", "bands")
    with host.browser.stream("GET", f"/api/campaigns/{campaign.id}/stream", timeout=10) as stream:
        campaign.do(NOTE)
        assert any("hello" in line for line in stream.iter_lines())


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("route", ["campaigns", "examples"])
def test_a_post_that_is_sent_again_makes_one_campaign(host, route, system):
    def send(key):
        return host.post(route, name="Salt", system=system, key=key).json()

    with ThreadPoolExecutor(3) as pool:
        first, *others = *pool.map(send, "aaa"), send("a")
    (campaign,) = host.store.campaigns()
    assert (first, others) == ({"go": f"/table/{campaign.id}"}, [first] * 3)
    assert (campaign.system, len(campaign.seats())) == (system, 1)
    if route == "examples":
        send("b")
        assert host.names() == [campaign.name, f"{campaign.name} 2"]
        assert len(campaign) > 10


def test_bad_forms_are_refused_by_their_field_in_plain_words(host):
    host.start("Salt")
    for change, field in (
        *(({"name": name}, "name") for name in (" ", "SALT", "x" * 81, "a\0")),
        ({"system": "chess"}, "system"),
        ({"options": {"decks": "wet"}}, "value"),
        ({"key": ""}, None),
        ({"name": 1}, None),
    ):
        answer = host.post("campaigns", **{"name": "New", "system": "godwar", "key": "k"} | change)
        assert (answer.is_client_error, answer.json()["field"]) == (True, field)
        assert not any(mark in answer.text for mark in ("`", "--", ".journal"))
    assert host.post("examples", system="chess", key="k").status_code == 400
    assert host.post("campaigns/nosuch/open").status_code == 404
    assert host.names() == ["Salt"]


def test_opening_makes_a_token_only_for_a_browser_that_is_not_the_gm(host):
    campaign = host.start("Salt")

    def minted():
        answer = host.post(f"campaigns/{campaign.id}/open")
        assert host.browser.get(f"/api/campaigns/{campaign.id}/recap?secrets=true").is_success
        return "set-cookie" in answer.headers

    assert not minted()
    campaign.do(AddSeat("Screen"))
    host.browser.get(f"/join/{campaign.new_token('Screen')}")
    assert [minted(), minted()] == [True, False]
    campaign.do(RevokeSeat("GM"))
    assert [minted(), minted()] == [True, False]


def test_a_campaign_that_cannot_be_read_hides_no_others(tmp_path):
    location = tmp_path / "worn.journal"
    with Store(location, create=True) as store:
        made = [store.create(name, then=lambda c: c.do(NOTE)) for name in ("Gone", "Torn", "Whole")]
    spoil(location, made[0], 1)
    spoil(location, made[1], 2)
    with hosting(tmp_path / "new.journal") as host:
        assert [good for good, _ in host.upload(location.read_bytes())] == [False, True, False]
        assert host.names() == ["Whole"]
    with hosting(location) as host:
        page = host.browser.get("/host").text
        assert (page.count("cannot be read"), page.count('/open" method')) == (2, 2)
        assert ("Open as GM: Whole" in page, "Open as GM: Torn" in page) == (True, False)
        assert host.post(f"campaigns/{made[2].id}/open").status_code == 200


def test_a_large_backup_can_be_imported_elsewhere_and_again(host, tmp_path):
    long, short = host.start("Long"), host.start("Short", "gamecraft")
    long.batch(lambda c: [c.do(NOTE | {"text": "word " * 1000}) for _ in range(250)])
    backup = host.post("backup")
    assert len(backup.content) > LARGEST_REQUEST
    with hosting(tmp_path / "other.journal") as other:
        assert other.upload(backup.content) == [
            (True, "Long was added: 253 entries, all checked."),
            (True, "Short was added: 3 entries, all checked."),
        ]
        assert all(good and "here already" in text for good, text in other.upload(backup.content))
        short.do(NOTE)
        assert other.upload(exported(short)) == [
            (True, "Short was brought up to date: 4 entries, all checked.")
        ]
        assert [c.receipt() for c in other.store.campaigns()] == [long.receipt(), short.receipt()]


def test_a_file_that_cannot_be_imported_changes_nothing(host, tmp_path):
    ours = host.start("Salt")
    with Store(tmp_path / "other.journal", create=True) as other:
        namesake = exported(other.create("Salt"))
        theirs = other.create("Theirs", then=lambda c: c.do(NOTE | {"secret": True}))
        whole, partial = exported(theirs), exported(theirs.seen_by("table"))
    for content, words in (
        (b"", "not a journal"),
        (b"\x89PNG\0\xff" * 99, "not a journal"),
        (b"SQLite format 3\0" + b"x" * 999, "not a journal"),
        (host.post("backup").content[:5000], "damaged"),
        (whole.replace(b"hello", b"jello"), "damaged at entry 2"),
        (partial, "player's copy"),
        (namesake, "left as it is"),
    ):
        ((good, text),) = host.upload(content)
        assert (good, words in text) == (False, True), text
    assert (host.names(), len(ours)) == (["Salt"], 3)


def test_sharing_lets_phones_in_and_puts_their_address_in_links(host):
    campaign, home = host.start("Salt"), f"http://{HOME}:{host.port}"

    def link():
        return host.browser.post(f"/api/campaigns/{campaign.id}/links?seat=GM", json={}).json()[
            "link"
        ]

    assert "cannot reach" in host.browser.get("/host").text
    assert link().startswith(host.url)
    assert [host.post("share").json() for _ in "12"] == [{"base": home, "reachable": True}] * 2
    assert link().startswith(home)
    with httpx.Client(trust_env=False, follow_redirects=True) as phone:
        assert phone.get(link()).status_code == 200
        assert phone.get(f"{home}/host").status_code == 401
    host.server.network.home = lambda: "127.0.0.3"  # the laptop has joined another network
    assert "cannot reach" in host.browser.get("/host").text
    assert host.post("share").json()["base"] == f"http://127.0.0.3:{host.port}"


def test_sharing_that_fails_says_why(host):
    with listen(HOME, host.port):
        assert "another program" in host.post("share").json()["hint"]
    host.server.network.home = lambda: None
    assert "not on a home network" in host.post("share").json()["detail"]
    assert "cannot reach" in host.browser.get("/host").text


def test_either_database_can_be_hosted_from_empty(location):
    with hosting(location) as host:
        assert host.browser.get("/host").status_code == 200
        assert host.post("examples", system="gamecraft", key="k").status_code == 200
        assert "here already" in host.upload(host.post("backup").content)[0][1]


def test_a_rehearsal_can_be_removed_from_the_list_and_a_campaign_cannot(tmp_path):
    with hosting(tmp_path / "a.journal") as host:
        real = host.start("Winter")
        rehearsal = host.store.rehearse(real)
        assert host.post(f"campaigns/{real.id}/remove").status_code == 409
        assert "Winter (rehearsal)" in host.browser.get("/host").text
        assert host.post(f"campaigns/{rehearsal.id}/remove").status_code == 200
        assert "Winter (rehearsal)" not in host.browser.get("/host").text
