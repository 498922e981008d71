"""An honest game gives no finding, and a forged one does."""

import json
from collections import Counter
from random import Random

import pytest

import projections
from journal import Campaign, Store
from journal.log.codec import codec_for
from journal.messages import tag_of
from journal.meta.events import SecretOpened
from journal.systems import rules_of
from projections.recaps import formats
from tests.forging import Forger, findings_in, honest_game, with_the_rarer_moves
from tests.harness import ROOT, SCRIPTS
from tests.journal.tampering import saved


def players_of(campaign):
    cast = [m.name for m in campaign.status().roster if m.kind == "character" and not m.hidden]
    return [campaign.seen_by(name) for name in dict.fromkeys([*cast[:1], *cast[-1:], "table"])]


@pytest.mark.parametrize("seed", range(2))
def test_an_honest_game_gives_no_finding_to_anyone(store, system, seed):
    campaign = honest_game(store, system, seed, 400, open_dealing=seed > 0)
    assert next(campaign.events("entry.amended", live=False)) and campaign.verify()
    for view in (campaign, *players_of(campaign)):
        whole = projections.audit(view, receipts=[campaign.receipt()])
        assert whole.findings == []
        sessions = [projections.audit(view, session=n) for n in campaign.session_titles()]
        assert [finding for report in sessions for finding in report.findings] == []
        listed = {remark.entry for report in sessions for remark in report.remarks}
        assert listed <= {remark.entry for remark in whole.remarks} and listed
        with Store(saved(view.export())) as export:
            assert projections.audit(export.campaign()).findings == []


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_no_scenario_or_example_gives_a_finding(shell, script):
    assert shell("run --quiet", script).code == 0
    with Store("campaign.journal") as store:
        campaign = store.campaign()
        assert [
            v.audit().findings for v in (campaign, *players_of(campaign)) if v.audit().findings
        ] == []


@pytest.mark.parametrize(
    "export", sorted(ROOT.glob("tests/journals/*.jsonl")), ids=lambda path: path.stem
)
def test_no_frozen_export_gives_a_finding(export):
    with Store(export) as store:
        campaign = store.campaign()
        views = [campaign, *(players_of(campaign) if campaign.viewer.gm else ())]
        assert [finding for view in views for finding in view.audit().findings] == []


def every_kind_of_event(store, system):
    """Exports of honest games, until they hold every type of event that has a value in it."""
    kinds = {tag_of(kind) for kind in codec_for(system).event_types if kind.__struct_fields__}
    kinds -= set() if rules_of(system).takes_orders else {"orders.set", "orders.followed"}
    for seed in range(40):
        campaign = honest_game(store, system, seed, 300)
        yield campaign if seed else with_the_rarer_moves(campaign), kinds
        if "cast.copied" in kinds:
            yield store.rehearse(campaign), kinds
        if not kinds:
            return
    pytest.fail(f"No game had {kinds}.")


def test_the_full_audit_names_a_forged_entry_of_every_kind(store, system):
    random = Random(1)
    for campaign, untried in every_kind_of_event(store, system):
        forger = Forger(list(campaign.export()), random)
        for kind in sorted(untried & forger.places.keys()):
            for place in random.choices(forger.places[kind][:3], k=2):
                what = forger.forged(place, "forged.jsonl", until=place[0] + 5)
                assert place[0] in findings_in("forged.jsonl"), (kind, what)
            untried.remove(kind)


CORE = {
    "godwar": ("action.applied", "track.changed", "task.advanced", "death.drawn", "deck.ordered"),
    "gamecraft": ("marks.counted", "penalties.inflicted", "wound.spread", "tokens.spent"),
}


def test_a_players_audit_catches_forged_sums(store, system):
    """`python -m tests.benchmarks forgeries` measures the share for every type."""
    random, tried = Random(2), Counter()
    for seed in range(40):
        campaign = honest_game(store, system, seed, 300)
        forger = Forger(list(players_of(campaign)[0].export()), random)
        for kind in CORE[system]:
            for place in forger.places[kind][: 2 - tried[kind]]:
                what = forger.forged(place, "forged.jsonl")
                if kind == "death.drawn" and what.startswith("card"):
                    continue  # which card came from a sealed deck is no sum
                if "skulduggery" in what:
                    continue  # a player cannot know which skills the foes' sheets have
                assert findings_in("forged.jsonl"), (kind, what)
                tried[kind] += 1
        if all(tried[kind] for kind in CORE[system]):
            return
    pytest.fail(f"Only {tried} were forged.")


def test_an_opening_shows_only_the_luck_of_its_own_secret(store):
    games = (honest_game(store, "godwar", seed, 500) for seed in range(20))
    campaign = next(
        g for g in games if sum(len(v.parts) for _, v in g.events("secret.opened")) > 30
    )
    whole = [json.loads(row)["parts"] for row in campaign.export()]
    openings = [v for _, v in campaign.events("secret.opened") if isinstance(v, SecretOpened)]
    for opening in openings:
        for seq, index in opening.parts:
            hidden = {member.id for member in campaign.status(seq).roster if member.hidden}
            for event in whole[seq - 1][index]["events"]:
                assert event["type"] in ("deck.ordered", "cards.dealt")
                assert event["who"] not in hidden
                assert event.get("commitment", opening.commitment) == opening.commitment
    shown = b"".join(campaign.seen_by("table").export()).decode()
    secrets = {
        seq: event.get("secret")
        for seq, parts in enumerate(whole, 1)
        for part in parts[2:]
        for event in part["events"]
        if event["type"] in ("secret.sealed", "secret.drawn")
    }
    opened = {opening.commitment for opening in openings}
    assert {seq for seq, secret in secrets.items() if secret in shown} == opened != set(secrets)


def test_an_export_reads_as_the_store_does(store, system, monkeypatch):
    """But for the foes' numbers that a player sees on the table, and not in the record."""
    monkeypatch.setattr("journal.campaign.shown_to_all", lambda *given, **more: frozenset())
    options = [each for each in rules_of(system).options.values() if each.name != "foe-health"]
    monkeypatch.setattr(Campaign, "options", lambda _: options)
    campaign = honest_game(store, system, 5, 350)

    def answers(place, view):
        log = projections.log(view, all=True)
        return {
            "log": [(entry.seq, entry.lines, entry.events, entry.names) for entry in log],
            "explain": [projections.explain(view, seq).lines for seq in range(1, len(view), 9)],
            "search": projections.search(place, view, "whisper"),
            "recap": formats.text(projections.recap(view, all=True)),
        }

    for view in (campaign, *players_of(campaign)):
        with Store(saved(view.export())) as export:
            read = export.campaign().seen_by(view.viewer)
            wanted = answers(store, view)
            for name, answer in answers(export, read).items():
                assert answer == wanted[name], (view.viewer, name)
