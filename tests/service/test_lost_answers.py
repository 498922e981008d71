"""A move whose answer never comes counts once, and its maker is told what became of it."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.service.mishaps import held, posted, until
from tests.service.playing import at_rest, button, fill, press, try_to_press, visit

ADD = "Add the note"


def notes(table):
    return [event.text for _, event in table.campaign.events("note.added")]


def unanswered(page, arrives, name=ADD):
    """Press while no answer comes back, not even to a question. Returns the last request."""
    sent = []

    def lose(route):
        sent.append(route.request)
        if arrives:
            route.fetch()
        route.abort()

    page.route("**/moves", lose)
    page.route("**/outcome", lambda route: route.abort())
    assert "No answer came" in try_to_press(page, name)
    page.unroute("**/moves")
    assert len(sent) == 4
    return sent[-1]


@pytest.fixture
def table(start):
    return start()


@pytest.fixture
def gm(hall, table, sit):
    page = sit(hall.link(table.campaign))
    fill(page.locator("body"), {"A note": "Rain."})
    return page


def told(page, words):
    expect(page.locator("#error")).to_contain_text(words)
    at_rest(page)


def test_pressing_again_records_nothing_more(table, gm):
    unanswered(gm, arrives=True)
    assert "No answer came" in try_to_press(gm, ADD)
    with held(gm, "**/outcome"):
        button(gm, ADD).click()
    told(gm, "Your move was recorded")
    expect(gm.get_by_label("A note")).to_have_value("")
    assert notes(table) == ["Rain."]
    fill(gm.locator("body"), {"A note": "Rain."})
    press(gm, ADD)
    assert notes(table) == ["Rain.", "Rain."]


@pytest.mark.parametrize("reloads", [False, True])
@pytest.mark.parametrize("arrives", [False, True])
def test_the_page_finds_out_by_itself(table, gm, arrives, reloads):
    unanswered(gm, arrives)
    if reloads:
        gm.reload()
        told(gm, "No answer came")
    gm.unroute("**/outcome")
    told(gm, "Your move was recorded" if arrives else "nothing was recorded")
    expect(gm.get_by_label("A note")).to_have_value("" if arrives else "Rain.")
    if not arrives:
        press(gm, ADD)
    assert notes(table) == ["Rain."]


def test_a_reload_while_the_move_is_on_its_way_does_not_leave_it_to_be_sent_again(table, gm):
    gm.route("**/moves", lambda route: route.fetch())
    button(gm, ADD).click()
    until(gm, lambda: notes(table))
    gm.reload()
    told(gm, "Your move was recorded")
    expect(gm.get_by_label("A note")).to_have_value("")


@pytest.mark.parametrize("overtaken", [False, True])
def test_of_a_late_move_and_the_next_press_only_one_is_recorded(table, gm, overtaken):
    late = unanswered(gm, arrives=False)
    gm.unroute("**/outcome")
    told(gm, "nothing was recorded")

    def arrive():
        headers = {name: late.headers[name] for name in ("content-type", "idempotency-key")}
        assert gm.request.post(late.url, data=late.post_data, headers=headers).ok

    fill(gm.locator("body"), {"A note": "Snow."})
    if overtaken:
        press(gm, ADD)
        arrive()
    else:
        gm.route("**/moves", lambda route: (arrive(), route.continue_()))
        assert "this press did nothing" in try_to_press(gm, ADD)
        expect(gm.get_by_label("A note")).to_have_value("Snow.")
    assert notes(table) == ["Snow." if overtaken else "Rain."]


def test_a_dialog_closes_once_its_move_is_known_to_be_recorded(table, gm):
    visit(gm, "Cast")
    press(gm, "Invite a player")
    fill(gm, {"The player's own name": "Pat"})
    moves = posted(gm)
    unanswered(gm, arrives=True, name="Make their link")
    gm.unroute("**/outcome")
    expect(gm.locator("#dialog")).to_have_count(0)
    assert len(moves) == 4 and [s.name for s in table.campaign.seats()].count("Pat") == 1


def test_a_seat_learns_of_its_own_move_however_long_ago_and_of_no_other(hall, table):
    def post(seat, route, body, **headers):
        headers["Authorization"] = f"Bearer {table.campaign.new_token(seat)}"
        url = f"{hall.url}/table/{table.campaign.id}/{route}"
        return httpx.post(url, json=body, headers=headers, trust_env=False)

    inquiry = {"key": "k", "after": len(table.campaign)}
    assert post("Gil", "outcome", inquiry).json() == {}
    note = {"commands": [{"type": "note", "text": "Rain."}]}
    assert post("Gil", "moves", note, **{"Idempotency-Key": "k"}).is_success
    table.play("note Meanwhile\n" * 600)
    assert post("Gil", "outcome", inquiry).json() == {"entries": len(table.campaign)}
    assert post("Yara", "outcome", inquiry).json() == {}
    assert post("Gil", "outcome", {"key": "k", "after": -1}).status_code == 400
