"""The Forecast panel, and a rehearsal from the Host screen."""

import time

from tests.service.hosting import hosting
from tests.service.playing import press, try_to_press, visit


def test_the_gm_sees_the_odds_and_when_they_are_out_of_date(hall, start, sit):
    table = start()
    table.play("task add Cipher --vs 30 --goal 5")
    gm = sit(hall.link(table.campaign))
    visit(gm, "Cast")
    panel = gm.locator("#forecast")
    press(panel, "Work out the odds")
    panel.get_by_text("Gunther and Ysolde against Malvo, played 1,000 times.").wait_for(
        timeout=90_000
    )
    assert panel.get_by_role("row", name="Heroes win").locator("rect").count() == 1
    table.play("damage Gunther 1")
    panel.get_by_text("The campaign has changed").wait_for()
    panel.get_by_label("What to forecast").select_option("Cipher")
    panel.get_by_text("Who works on it").wait_for()
    try_to_press(panel, "Work out the odds")
    gm.get_by_text("needs the abilities").wait_for()


def test_one_forecast_at_a_time_for_the_gm_alone_while_play_goes_on(hall, start):
    table = start()
    table.play(
        "character add Wall --npc --armor 99\ncharacter add Post --armor 99"
    )  # fifty rounds, every run
    address, asked = (
        f"{hall.url}/table/{table.campaign.id}/forecast",
        {"fighters": ["Wall", "Post"]},
    )
    with hall.seat(table.campaign) as gm, hall.seat(table.campaign, "Gil") as gil:
        assert gm.post(address, json=asked).json()["running"]
        assert gm.post(address, json=asked).status_code == 409
        for answer in (
            gil.get(address),
            gil.post(address, json=asked),
            gil.post(f"{address}/stop"),
        ):
            assert answer.status_code == 403
        assert gil.post("/commands", json={"type": "note", "text": "Hello"}).is_success
        assert "was stopped" in gm.post(f"{address}/stop").json()["html"]
        assert "Forecast" not in gil.get(address.replace("forecast", "cast")).text
        assert gm.post(address, json={"fighters": 3}).status_code == 400


def test_the_host_rehearses_and_a_forecast_ends_with_the_server(tmp_path):
    with hosting(tmp_path / "h.journal") as host:
        real = host.start("Salt")
        real.do({"type": "character.add", "name": "Ada", "armor": 99})
        real.do({"type": "character.add", "name": "Bel", "npc": True, "armor": 99})
        assert "Rehearse: Salt" in host.browser.get("/host").text
        went = [host.post(f"campaigns/{real.id}/rehearse", key="k").json()["go"] for _ in "12"]
        assert went[0] == went[1]
        assert host.names() == ["Salt", "Salt (rehearsal)"]
        assert "Bel" in host.browser.get(f"{went[0]}/cast").text
        host.browser.post(f"{went[0]}/forecast", json={"fighters": ["Ada", "Bel"]})
        job = host.server.app.state.forecasts.latest(went[0].rpartition("/")[2])
        time.sleep(0.2)
        assert job.running
    assert not job.thread.is_alive()
    assert "stopped" in job.failure
