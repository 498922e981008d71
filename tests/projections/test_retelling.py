"""The GM has the last word on the story, and the log stays as it was played."""

import pytest

import projections
from journal import Forbidden, NotFound, Store, Unusable
from projections.logbook.retraction_report import retraction_report
from projections.recaps import formats
from tests.harness import ROOT
from tests.projections.test_recap import DUEL, story
from tests.projections.test_telling import BLOW
from tests.readers import everything_for


@pytest.fixture
def table(given):
    table = given(DUEL + 'note "Fog."\n' + BLOW)
    table.blow = len(table.campaign)
    table.note = next(seq for seq, _ in table.campaign.events("note.added"))
    return table


def test_a_sentence_is_rewritten_cut_and_reset_and_no_play_is_recorded(table):
    was, head = story(table.campaign), table.status().head
    assert not projections.recap(table.campaign).edited
    table.play(f'retell {table.blow} "The orc swings wide, and then does not."')
    assert story(table.campaign) == "Fog. The orc swings wide, and then does not."
    assert formats.text(projections.recap(table.campaign)).count("GM has edited") == 1
    table.play(f"retell {table.blow} --cut")
    assert story(table.campaign) == "Fog."
    table.play(f"retell {table.blow} --reset")
    assert (story(table.campaign), table.status().head) == (was, head)
    assert not projections.recap(table.campaign).edited


def test_a_retelling_follows_its_entry_through_an_amendment(table):
    table.play(f'retell {table.blow} "Ouch."\namend {table.note} "note Rain."')
    assert not table.campaign.is_live(table.blow)
    assert story(table.campaign) == "Rain. Ouch."


def test_a_pinned_sentence_and_the_opening_are_in_previously(table):
    table.play("end-round\n" + "".join(f"note 'Later {n}.'\n" for n in range(12)))
    assert "Orc hits" not in projections.previously(table.campaign).text
    table.play(f'retell {table.blow} --pin\nsummary "A bad night on the bridge."')
    lines = projections.previously(table.campaign).sections[0].lines
    assert lines[0] == "A bad night on the bridge." and any("Orc hits" in line for line in lines)
    assert projections.recap(table.campaign).chapters[0].summary == lines[0]
    table.play("undo")
    assert projections.recap(table.campaign).chapters[0].summary is None


def test_a_retelling_is_as_secret_as_its_entry_and_is_taken_back_with_it(table):
    [secret] = table.play('note "Hush" --secret')
    table.play(f'retell {secret} "A vampire waits."\nretell {table.note} "The vampire fog."')
    table.play(f"retract {table.note}")
    assert "vampire" not in everything_for(table.context.open(), table.campaign.seen_by("Ada"))
    assert "A vampire waits." in story(table.campaign, secrets=True)


def test_what_cannot_be_retold_is_refused(table):
    table.refuses(f"retell {table.blow} Words --cut", error=Unusable)
    table.refuses(f"retell {table.blow} --cut --as Ada", error=Forbidden)
    table.refuses("summary Words --session 4", error=NotFound)
    table.play("undo")
    assert "set aside" in table.refuses(f"retell {table.blow} --pin")


def test_the_figures_and_the_record_wait_behind_full(given, shell):
    given(DUEL + BLOW, "campaign.journal")
    for format in ("text", "discord"):
        short, full = (shell(f"recap --format {format} {flag}").out for flag in ("", "--full"))
        assert "damage dealt" in full and "damage dealt" not in short and "Orc hits Ada" in short
    assert shell("recap --json").json["figures"]["rows"]


def test_an_edit_changes_no_other_sentence(shell):
    shell("run --quiet", ROOT / "examples/salt-road.play")
    with Store("campaign.journal") as store:
        check_edits(store.campaign())


def check_edits(campaign):
    def sentences():
        [chapter] = projections.recap(campaign, session=1).chapters
        return [m for scene in chapter.scenes for p in scene.passages for m in p.moments]

    before = sentences()
    for entry in {moment.entry for moment in before}:
        for edit in ({"text": "So it goes"}, {"cut": True}, {"pin": True}):
            with campaign.trial():
                campaign.do({"type": "retell", "entry": entry, **edit})
                after = sentences()
            # A long name is said in full where it now comes first.
            others = [
                [(m.entry, m.text.split()[-1:]) for m in each if m.entry != entry]
                for each in (before, after)
            ]
            assert others[0] == others[1]
            assert "text" not in edit or "So it goes." in [moment.text for moment in after]


def test_taking_a_note_back_quotes_the_note_and_not_its_retelling(table):
    table.play(f'retell {table.note} "Mist."\nretract {table.note}')
    assert "Fog." in projections.log(table.campaign)[-1].details[0].text


def test_an_amendment_that_only_cuts_words_takes_them_back(table):
    [note] = table.play('note "The cellar is dark, and the duke is a vampire."')
    table.play(f'amend {note} "note The cellar is dark."')
    told = everything_for(table.context.open(), table.campaign.seen_by("Ada"))
    assert "vampire" not in told and "The cellar is dark." in told
    assert projections.audit(table.campaign.seen_by("Ada")).findings == []


@pytest.mark.parametrize(
    ("before", "told"),
    [("", ["The old words"]), ("dispute No --entry {}", ["The note at"]), ("retract {}", [])],
)
def test_amending_a_note_says_once_what_can_still_be_read(table, before, told):
    amend = f'amend {table.note} "note Rain."'
    amendment = table.play(f"{before.format(table.note)}\n{amend}")[bool(before)]
    lines = retraction_report(table.campaign, table.campaign.entry(amendment))
    starts = [" ".join(line.text.split()[:3]) for line in lines]
    assert [each for each in starts if each in ("The old words", "The note at")] == told
