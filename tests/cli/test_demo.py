"""`journal demo`, for each rule system."""

import pytest

from cli.scripts import Script
from cli.systems import command_line_of
from journal import SYSTEMS


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_line_of_a_demo_makes_one_entry_since_they_are_shown_in_pairs(given, system):
    text = command_line_of(system).demo.read_text("utf-8")
    commands = [words for _, words in Script(text, "demo").statements if words[0] != "expect"]
    entries = given(text).campaign.entries(live=False)
    assert sum(not entry.header.automatic for entry in entries) == len(commands)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_demo_ends_with_a_page_that_filled_itself_previously_and_how_to_publish(shell, system):
    page, _, rest = (
        shell(f"demo --system {system}").out.partition("$ journal page show")[2]
    ).partition("$ journal previously")
    assert all(part in page for part in ("First seen", "Open threads", "Suffered", "Mentioned"))
    assert "Open threads" in rest and "journal -j demo.journal publish site" in rest
    assert shell("-j demo.journal publish site").code == 0
