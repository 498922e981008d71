"""The group's chat: what is posted, and what happens when the service fails."""

import re

import pytest

from service.channel import posts, settings
from tests.postgres import eventually
from tests.service.hosting import hosting
from tests.serving import serving

FILE = "campaign.journal"
PARTY = """
    init "Salt *Road*" --seed 1
    rule pace auto
    character add Ada melee=3 dodge=3 toughness=20
    character add Bo melee=3 dodge=3 toughness=20
    minions add Rats --count 1 --destiny 1 --result 40 --health 99
    seat add Pat --plays Ada
    seat add Kim --plays Bo
    seat add GM --gm
"""
ROUND = "deal\nact Rats --at Ada\nresolve --apply\nend-round\n"


@pytest.fixture
def table(given, shell, chat):
    table = given(PARTY, FILE)
    for line in (f"set {chat.discord}", "mention Pat 11", "mention Kim <@22>", "mention GM 99"):
        assert shell(f"channel {line}").code == 0
    return table


class Follower:
    """The posts without a server or a clock."""

    def __init__(self, table, url="http://127.0.0.1/api/webhooks/1/x"):
        last = table.campaign.entry(len(table.campaign))
        self.campaign, self.progress = table.campaign, settings.Progress(last.seq, last.hash)
        self.channel = settings.channel_at(url)

    def __call__(self, in_view=(), now=0):
        texts = []
        while True:
            readers = posts.Readers({}, in_view, "https://table.test", now)
            job = posts.next_job(self.campaign, self.channel, self.progress, readers)
            self.progress = job.after
            if not job.message:
                return texts
            texts.append(job.message.text)


def test_only_those_who_are_newly_awaited_and_not_looking_are_pinged(given):
    news = Follower(table := given(PARTY))
    table.play("deal")
    kim = table.campaign.seats()[1].id
    link = f"https://table.test/table/{table.campaign.id}"
    assert news(in_view={kim}) == [
        f"Pat, GM: Waiting for Ada and Bo to plan, and for the GM.\n{link}"
    ]
    table.play("note Rain.")
    assert news(in_view={kim}) == []
    assert [text.partition(":")[0] for text in news()] == ["Kim"]


def test_a_seat_that_ignores_its_pings_is_not_flooded(given):
    news = Follower(table := given(PARTY))
    table.play("deal")
    news()
    table.play("act Rats --at Ada\nresolve")
    assert news(now=10) == []
    assert news(now=posts.QUIET + 1)[0].startswith("Pat: Waiting for Ada to defend against Rats")


@pytest.mark.parametrize("url", ["http://127.0.0.1/api/webhooks/1/x", "http://127.0.0.1/slack"])
def test_users_text_can_neither_ping_nor_format(given, url):
    news = Follower(table := given(PARTY), url)
    table.play('deal\nnote "@everyone <!channel> <@22> *loud* & _so_ `x`"\nend-round\nsession end')
    for text in news():
        assert not re.search(r"@everyone|(?<!\\)<[!@]|\*loud\*|_so_|`x`", text)
        assert "loud" in text


def test_a_long_round_is_still_one_post(given):
    news = Follower(table := given(PARTY))
    table.play("deal\n" + f'note "{"𝔴ord " * 70}"\n' * 30 + "end-round")
    (text,) = news()
    assert len(text.encode("utf-16-le")) <= 4000 and "more, at the table" in text


def test_rounds_and_the_recap_are_posted_once_across_a_restart_and_two_servers(table, chat):
    with serving(FILE), serving(FILE):
        table.play(ROUND)
        chat.hears("Rats hits Ada")
    table.play(f"{ROUND}session end")
    with serving(FILE), serving(FILE):
        chat.hears(table.campaign.receipt())
        table.play("deal")
        chat.hears("<@11>, <@22>, <@99>")
    assert [text.split()[0] for text in chat.texts] == ["**Round", "**Round", "(1/1)", "<@11>,"]
    assert chat.pinged == ["11", "22", "99"]


def test_play_goes_on_while_the_service_fails_and_posts_catch_up_without_stale_pings(
    table, chat, shell
):
    chat.mishap = 503
    with serving(FILE):
        table.play(f"{ROUND}deal")
        eventually(lambda: "having trouble" in shell("channel show").out)
        table.play(ROUND.removeprefix("deal\n"))
        chat.mishap = 429
        chat.hears("Round 2")
    assert [text.splitlines()[0] for text in chat.texts] == ["**Round 1**", "**Round 2**"]
    assert chat.requests[-2][0] - chat.requests[-3][0] >= 1.5
    assert shell("channel show --json").json["trouble"] is None


def test_a_hanging_service_delays_no_move_and_no_stop(table, chat):
    chat.mishap = "hang"
    with serving(FILE) as server, server.seat(table.campaign) as gm:
        table.play(ROUND)
        eventually(lambda: chat.requests)
        assert gm.post("/commands", json={"type": "deal"}).is_success
    assert not chat.recovered.is_set() and len(chat.requests) == 1


@pytest.mark.parametrize("status", [404, 307])
def test_a_wrong_address_stops_posts_until_it_is_tested(table, chat, status):
    chat.mishap = status
    with hosting(FILE) as host:
        table.play(ROUND)
        eventually(lambda: "until you press Test" in host.browser.get("/host").text)
        assert "secret-token" not in host.browser.get("/host").text
        assert len(chat.requests) == 1
        chat.mishap = None
        assert host.post(f"campaigns/{table.campaign.id}/channel", rounds="on").is_success
        chat.hears("Round 1")


def test_a_post_whose_words_are_taken_back_is_deleted(table, chat):
    with serving(FILE):
        _, note, _ = table.play("deal\nnote The duke is a vampire\nend-round")
        table.play(f"{ROUND}session end")
        chat.hears("vampire", times=2)
        table.play(f"retract {note}")
        eventually(lambda: "vampire" not in str(chat.texts))
    assert [text.splitlines()[0] for text in chat.texts] == ["**Round 2**"]


def test_slack_gets_its_own_form(table, chat, shell):
    assert shell(f"channel set {chat.slack} --posts turns").code == 0
    assert shell("channel mention Pat U123AB").code == shell("channel test").code == 0
    with serving(FILE):
        table.play(f"{ROUND}deal")
        chat.hears("<@U123AB>")
    assert len(chat.texts) == 2 and "U123AB" in chat.pinged


def test_the_address_is_the_hosts_alone(table, chat, shell):
    length = len(table.campaign)
    assert (
        shell("channel show --as Ada").code == shell(f"channel set {chat.slack} --as Ada").code == 1
    )
    assert shell("backup copy.journal").code == 0
    told = shell("export").out + shell("channel show --json").out + shell("channel show").out
    with open("copy.journal", "rb") as copy:
        assert "secret-token" not in told and b"secret-token" not in copy.read()
    assert shell("channel unset --json").json["service"] is None and len(table.campaign) == length


@pytest.mark.parametrize(
    "words", ["set nonsense", "set https://discord.com/channels/1/2", "mention Pat pat#12"]
)
def test_what_is_no_address_or_id_is_refused_with_the_way_to_one(table, shell, words):
    done = shell(f"channel {words}")
    assert done.code == 2 and "hint:" in done.err
