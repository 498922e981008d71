"""The GM's download of the site, and the site in a browser."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.harness import ROOT
from tests.published import check_links, unzipped


def test_the_gm_downloads_a_site_or_a_vault(hall, start):
    table = start()
    table.play('page write Malvo "A turncoat." --secret')
    gm = hall.seat(table.campaign)
    site, vault = gm.get("/publication"), gm.get("/publication?format=md&secrets=true")
    assert site.headers["content-type"] == "application/zip"
    assert vault.headers["content-disposition"].endswith('-vault-secrets.zip"')
    check_links(unzipped(site.content))
    assert "turncoat" not in str(unzipped(site.content))
    assert "turncoat" in unzipped(vault.content)["pages/Malvo.md"]
    assert gm.get("/publication?format=pdf").status_code == 400
    assert hall.seat(table.campaign, "Gil").get("/publication").status_code == 403


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_site_reads_from_the_disk_on_a_phone(chromium, shell, scheme):
    assert shell("run --quiet", ROOT / "examples/salt-road.play").code == 0
    assert shell("publish site --secrets").code == 0
    with chromium.new_context(viewport={"width": 390, "height": 844}, color_scheme=scheme) as phone:
        page, faults = phone.new_page(), []
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(Path("site/index.html").absolute().as_uri())
        for link in ("Session 1", "Gunther", "Threads", "The Salt Road"):
            page.get_by_role("link", name=link).first.click()
            assert page.locator("h1").inner_text().startswith(link)
            assert "Palatino" in page.evaluate("getComputedStyle(document.body).fontFamily")
            assert page.evaluate("document.documentElement.scrollWidth") == 390
            assert faults == []
            violations = {found["id"] for found in Axe().run(page).response["violations"]}
            assert violations <= {"empty-table-header"}  # the corner of a recap's table
            faults.clear()  # axe itself asks for the stylesheet, which the page's policy forbids
