"""What `journal audit` says of whose view it checked, and of going back."""


def test_an_export_with_opened_hands_is_not_put_down_to_the_wrong_player(party, shell):
    party.play("dealing open\ndeal\nend-round\nsession end")
    assert shell("export --as Gunther -o mine.jsonl").code == 0
    assert "as far as the holder of this export can see" in shell("audit mine.jsonl").out
    assert "as far as Gunther's player can see" in shell("audit --as Gunther").out


def test_an_undone_wound_is_not_denied(given, shell):
    given("init Salt\ncharacter add Gunther\ndamage Gunther 1\nundo", "campaign.journal")
    for command in ("audit", "recap --full"):
        told = " ".join(shell(command).out.split())
        assert "no cards or dice were taken back once seen" in told


def test_a_quoted_sentence_gets_no_second_full_stop(given, shell):
    given("init Salt\nnote Dawn\nreword 2 Dusk\nreword 2 Night.", "campaign.journal")
    told = " ".join(shell("audit").out.split())
    assert "now reads “Dusk”. " in told and "now reads “Night.” " in told
