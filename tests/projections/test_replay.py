"""The replay: frames that show what one viewer may see, and one file that plays them."""

import json
import re
from pathlib import Path

import msgspec
import pytest

import projections
from journal import NotFound
from journal.log.stream import Stream
from projections.replays import page
from tests.harness import ROOT

CAST = """
    init Duel
    rule decks physical
    character add Ada melee=3 dodge=2 toughness=30 --effort 3
    character add Orc --npc melee=3 dodge=2 toughness=30 --effort 3
    character add Troll --npc --hidden
    scene Bridge Ada Orc
"""
ROUND = """
    deal Ada 9s 8c 2p
    deal Orc 7s 6c kw
    assign Ada melee 9s 8c --at Orc
    assign Orc melee 7s --at Ada
    resolve --apply
    resolve --apply
    end-round
    shuffle Ada
    shuffle Orc
"""
RESTED = f"{ROUND}heal Ada 99\nheal Orc 99\n"


def frames(campaign, version=0, **which):
    return projections.replay(campaign, **which).versions[version].frames


def as_text(shown):
    return msgspec.json.encode(shown).decode()


def test_a_blow_has_its_cards_its_sum_and_a_bar_that_falls(given):
    table = given(CAST + ROUND)
    blows = [frame for frame in frames(table.campaign, round=1) if frame.stage]
    shown = [(s.who, s.cards, s.terms, s.total, s.good) for f in blows for s in f.stage]
    assert shown == [("Ada", ["9s", "8c"], [9, 8], 17, True), ("Orc", ["7s"], [7], 7, True)]
    ada = table.status().characters["Ada"]
    [bar] = blows[1].cast[table.id("Ada")].bars
    assert (bar.now, bar.most) == (ada.health, ada.max_health) and bar.now < bar.most


def test_gamecraft_has_its_marks_and_pools(given):
    table = given((ROOT / "examples/sword-fight.play").read_text("utf-8"))
    shown = frames(table.campaign)
    rolled = [(v.attack, v.defense) for _, v in table.campaign.events("marks.counted")]
    assert rolled and [tuple(s.pips for s in f.stage) for f in shown if f.stage] == rolled
    assert any(one and one.bars for frame in shown for one in frame.cast.values())


def test_a_note_comes_where_it_was_written(given):
    table = given(CAST + ROUND + 'note "The rope frays."' + ROUND)
    shown = frames(table.campaign, scene="Bridge")
    at = next(n for n, f in enumerate(shown) if f.lines and f.lines[0].text == "The rope frays.")
    assert [sum(f.starts == "round" for f in half) for half in (shown[:at], shown[at:])] == [1, 1]


def test_it_is_the_tables_whoever_asks_until_a_round_is_disclosed(given):
    table = given(CAST + 'note "A vampire" --secret' + ROUND)
    public = projections.replay(table.campaign)
    assert public == projections.replay(table.campaign.seen_by("Ada")) and not public.audience
    assert not re.search('vampire|Troll|"kw"|"2p"', as_text(public))
    adas = as_text(projections.replay(table.campaign.seen_by("Ada"), secrets=True))
    assert '"2p"' in adas and '"kw"' not in adas
    assert "GM alone" in projections.replay(table.campaign, secrets=True).audience
    table.play("disclose --round 1")
    assert '"kw"' in as_text(projections.replay(table.campaign))


def test_a_dispute_opens_at_its_move_and_a_ruling_gives_two_versions(given):
    table = given(CAST + ROUND)
    blow = [seq for seq, _ in table.campaign.events("action.applied")][-1]
    table.play(f'dispute "I meant to dodge" --entry {blow} --as Ada')
    shown = projections.replay(table.campaign, dispute=1)
    assert [v.frames[shown.opens_at].entry for v in shown.versions] == [blow]
    table.play(f'amend {blow} --insert "defend Ada dodge 2p"\nruling 1 "She did"')
    shown = projections.replay(table.campaign, dispute=1)
    then, now = (version.frames for version in shown.versions)
    assert then[: shown.shared] == now[: shown.shared]
    assert then[shown.opens_at].lines[0].text == "The ruling: She did"
    against = [[s.against for f in each for s in f.stage][-1] for each in (then, now)]
    assert ["Dodge 2" in each for each in against] == [False, True]
    with pytest.raises(NotFound):
        projections.replay(table.campaign, dispute=2)


def test_ten_rounds_are_one_small_file_in_which_text_stays_text(given, shell):
    given(CAST + 'note "</script><b>x"' + RESTED * 10, "campaign.journal")
    assert "safe to hand out" in shell("replay --scene Bridge -o fight.html").out
    html = Path("fight.html").read_text("utf-8")
    assert len(html.encode()) < 100_000 and html.count("</script>") == 2
    assert not re.search(r'(?:src|href)="(?!#|data:)', html) and page.policy() in html.replace(
        "&#39;", "'"
    )
    held = json.loads(re.search(r'id="frames">(.*?)</script>', html)[1])
    assert sum(f.get("starts") == "round" for f in held["versions"][0]["frames"]) == 10


def test_a_round_costs_the_same_in_a_longer_campaign(given, monkeypatch):
    def reads(rounds):
        campaign = given(CAST + RESTED * rounds + "scene Ford Ada Orc" + ROUND).campaign
        count, record = [], Stream.record
        with monkeypatch.context() as patch:
            patch.setattr(Stream, "record", lambda s, seq: count.append(seq) or record(s, seq))
            assert frames(campaign, round=1, scene="Ford")
        return len(count)

    assert reads(110) <= 1.5 * reads(10)
