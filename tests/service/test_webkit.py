"""A player's round in WebKit, while the GM plays from a terminal."""

from tests.service.webkit import webkit


def test_a_player_plans_defends_and_reads_the_record(hall, start, tmp_path):
    table = start()
    campaign = table.campaign
    with webkit(tmp_path) as gil:
        gil.open(hall.link(campaign, "Gil"))
        assert "Chrome" not in gil.run("return navigator.userAgent")
        table.play("""
            deal Gunther 9s 7c 6w 4p 2s
            deal Ysolde 3c 4w 5w 1p qs
            deal Malvo 10s 8c 5w
            assign Malvo melee 10s 8c 5w --at Gunther
            ready Ysolde
        """)
        gil.caught_up(campaign)
        gil.tap("the Nine of Swords", "the Seven of Cups", "Melee", "Malvo")
        gil.press("^Attack")
        gil.press("^Ready")
        table.play("resolve")
        gil.caught_up(campaign)
        gil.tap("the Four of Pentacles")
        gil.press("^Defend")
        table.play("apply\nresolve\napply\nend-round")
        gil.caught_up(campaign)
        assert table.status().characters["Gunther"].health == 4  # 29 - (6 + 23 - 4)
        assert "4/29" in gil.text()
        gil.press("^Open entry")
        gil.wait_for("return document.querySelector('#dialog')")
        gil.press("^Close")
        gil.click("nav a", "^Record")
        gil.wait_for("return document.title.startsWith('Record')")
        assert "Malvo hits Gunther" in gil.text()
