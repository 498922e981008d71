"""Every name, number and fall in a recap agrees with the live line's events, in order."""

import re
from random import Random

import pytest

import projections
from journal import Refused
from journal.ids import ids_in
from journal.messages import tag_of
from projections.recaps.formats import utf16_length
from projections.recaps.stretch import stretch_of
from projections.recaps.telling.edits import Edits

SEEDS = 6
DOWN = ("downed", "incapacitated", "dead", "disabled")
# In each of these, @ is whom it happens to.
FALLS = (
    r"kills? @|brings? @ down|leaves? @ unable to rise|@ returns from the dead, but",
    r"@ (?:is killed|is brought down|is left unable|goes down|dies|collapses|cannot rise)",
    r"@ (?:falls and cannot|has nothing left|is out of the fight)|@, lying helpless",
    r"@ takes \d+ (?:mental )?damage, and (?:goes down|dies|falls and cannot)",
    r"@ draws .* against death, and dies",
)
RISES = (
    r"@ (?:is back on their feet|gets back up|recovers enough|finds a second wind)",
    r"@ returns from the dead, and",
    r"@(?:, who| recovers| gets some| tends their)[^.]* is back on their feet",
)
ACTS = (
    r"^(?:Thanks to .*moment, )?@ (?:hits|wounds|shakes|lands|kills|brings|sends|leaves|goes for|tries"
    r"|tends|works|plays|calls|stays up|keeps|strikes)"
)
# These sum up several entries.
SUMMARY = re.compile(
    r"^It is | takes? on | fights? | squares? up |on their hands|left standing| beaten | each |given way|“|^The party"
    r"|appears?\.|enters? the story"
)


def correct_a_wound(campaign, entry, random):
    """Random play never does this."""
    for event in entry.events:
        if tag_of(event) == "damage.applied" and event.amount > 1 and random.random() < 0.3:
            name = next(m.name for m in campaign.status().roster if m.id == event.who)
            back = random.randrange(1, event.amount)
            heal = {"type": "heal", "name": name, "amount": back, "corrects": entry.seq}
            try:
                campaign.do(heal | {"mental": event.track == "stability"})
            except Refused:
                return


class Reader:
    """Reads a recap as someone who has the log open beside it."""

    def __init__(self, view, recap):
        self.view, self.recap = view, recap
        self.names = {member.id: member.name for member in view.status().roster}
        longest_first = sorted(self.names.values(), key=len, reverse=True)
        self.a_name = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in longest_first))
        self.live = {entry.seq: entry for entry in view.entries() if entry.header.is_play}
        self.down = {}
        self.checked = set()

    def read(self):
        latest, edits = 0, Edits(self.view)
        for chapter in self.recap.chapters:
            play = [x.seq for x in self.view.session_entries(chapter.session) if x.header.is_play]
            for passage in (p for scene in chapter.scenes for p in scene.passages):
                for moment in passage.moments:
                    assert moment.entry in play and moment.entry >= latest, moment
                    latest = moment.entry
                    if any(edits.of(self.live[latest])):
                        continue  # the GM chose these words
                    self.check_names(moment)
                    self.check_numbers(moment)
                    self.check_falls(moment)
                if passage.cards:
                    self.check_cards(passage)
            if play:
                self.check_who_is_down(play[-1])
                self.check_charts(chapter, play)

    def events(self, seq, *tags):
        """Of an entry; in Gamecraft, of the whole exchange that it ends."""
        entry = self.live[seq]
        found = list(entry.events)
        if "exchange.ended" in map(tag_of, found):
            while {"attack.made", "harm.dealt"}.isdisjoint(map(tag_of, entry.events)):
                entry = self.live[entry.header.parent]
                found += entry.events
        return [event for event in found if not tags or tag_of(event) in tags]

    def scene_events(self, seq):
        scene = self.live[seq].header.scene
        return [v for x in self.live.values() if x.header.scene == scene for v in x.events]

    def corrections(self, seq):
        return [
            entry
            for entry in self.live.values()
            if entry.seq > seq
            and any(tag_of(v) == "entry.corrected" and v.entry == seq for v in entry.events)
        ]

    def check_names(self, moment):
        is_summary = SUMMARY.search(moment.text)
        events = self.scene_events(moment.entry) if is_summary else self.events(moment.entry)
        involved = {self.names.get(who) for who in ids_in(events)}
        assert set(self.a_name.findall(moment.text)) <= involved, moment
        assert "someone" not in moment.text

    def check_numbers(self, moment):
        text, seq = self.a_name.sub("X", moment.text), moment.entry
        for number, unit in re.findall(r"(\d+) ?(?:mental |hard |soft )?(\w*)", text):
            if unit == "damage":
                (blow,) = self.events(seq, "damage.applied", "damage.inflicted", "harm.dealt")
                fixes = (v for entry in self.corrections(seq) for v in entry.events)
                back = sum(getattr(v, "amount", 0) for v in fixes if tag_of(v) == "damage.healed")
                expected = {blow.amount - back}
                self.checked.add("corrected" if back else "damage")
            elif unit in ("health", "stability") and "recovers" in text:
                expected = {v.after - v.before for v in self.events(seq, "track.changed")}
            elif re.search(r" (gains?|parts? with) ", text):
                who = self.events(seq, "possession.changed")[0].who
                steps = [v for v in self.scene_events(seq) if tag_of(v) == "possession.changed"]
                totals = [v.after - v.before for v in steps if (v.who, v.thing) == (who, unit)]
                expected = {abs(sum(totals[n:m])) for m in range(len(totals) + 1) for n in range(m)}
            elif re.search(r" (raises?|changes:) ", text):
                steps = [v for v in self.scene_events(seq) if tag_of(v) == "sheet.changed"]
                expected = {n for v in steps for c in v.changes for n in (c.before, c.after)}
            else:
                assert unit.rstrip("s") in ("round", "day", "hour", "minute", "of"), moment
                continue
            assert int(number) in expected, moment

    def check_falls(self, moment):
        for name in set(self.a_name.findall(moment.text)):
            text = self.a_name.sub(lambda m, name=name: "@" if m[0] == name else "X", moment.text)
            if re.search(ACTS, text):
                assert not self.down.get(name), moment
            for patterns, is_down in ((FALLS, True), (RISES, False)):
                if re.search("|".join(patterns), text) and not self.is_group(name):
                    assert is_down or self.down.get(name, True), moment
                    assert self.is_down(name, moment.entry) in (is_down, None), moment
                    self.down[name] = is_down
                    self.checked.add("fall" if is_down else "rise")

    def is_group(self, name):
        return any(m.name == name and m.kind == "group" for m in self.view.status().roster)

    def is_down(self, name, seq):
        fixes = [x.seq for x in self.corrections(seq) if x.header.parent == seq]
        for later in (x for x in self.live.values() if x.header.parent == seq):
            fixes += [later.seq] * (
                {"rule.overruled", "wound.spread"} <= set(map(tag_of, later.events))
            )
        characters = self.view.status(max([seq, *fixes])).characters.values()
        return next((c.condition in DOWN for c in characters if self.names[c.id] == name), None)

    def check_who_is_down(self, seq):
        """No fall or recovery that lasted to the end of the evening has gone untold."""
        for one in self.view.status(seq).characters.values():
            name = self.names[one.id]
            if name in self.down or not self.was_hidden(one.id):
                assert self.down.get(name, False) == (one.condition in DOWN), (name, seq)

    def was_hidden(self, who):
        return any(event.who == who for _, event in self.view.events("roster.revealed"))

    def check_cards(self, passage):
        first = passage.moments[0]
        assert all(face.name in first.text for face in passage.cards) or " cards" in first.text

    def check_charts(self, chapter, play):
        ends = [seq for seq in play if "round.ended" in map(tag_of, self.live[seq].events)]
        for chart in chapter.charts:
            for point, seq in enumerate(ends, 1):
                status = self.view.status(seq)
                for one in status.characters.values():
                    value = chart.series.get(self.names[one.id], {point: None})[point]
                    if value is not None:
                        assert value == gauge(one, chart.title), (chart, seq)


def gauge(character, title):
    if title == "Tokens left":
        return sum(pool.current for pool in character.pools.values())
    return getattr(character, title.lower())


def test_a_recap_agrees_with_the_live_line(player, system):
    checked = set()
    for seed in range(SEEDS):
        playing, random = player(system, seed), Random(seed)
        campaign = playing.campaign

        def play(campaign, playing=playing, random=random):
            for _ in range(500):
                correct_a_wound(campaign, playing.step(), random)

        campaign.batch(play)
        numbers = range(1, len(campaign.session_titles()) + 1)
        filed = {number: campaign.session_entries(number) for number in numbers}
        assert stretch_of(campaign, numbers).sessions == filed
        for view, secrets in ((campaign, True), (campaign.seen_by("table"), False)):
            reader = Reader(view, projections.recap(view, all=True, secrets=secrets))
            reader.read()
            checked |= reader.checked
    assert checked >= {"damage", "fall", "rise"}


@pytest.mark.parametrize("seed", range(2))
def test_what_is_public_is_the_same_for_everyone_and_holds_no_secret(player, system, seed):
    playing = player(system, seed)
    campaign = playing.campaign
    campaign.batch(lambda _: [playing.step() for _ in range(400)])
    table = campaign.seen_by("table")
    recap, told = projections.recap(table, all=True), projections.previously(table, since=1)
    shared = {event.text for _, event in table.events("note.shared")}
    assert set(re.findall(r"A (?:secret|whisper) \(\d+\)\.", f"{recap}{told}")) <= shared
    for name in ("gm", *table.status().characters):
        view = campaign.seen_by(name)
        assert projections.recap(view, all=True, public=True) == recap
        assert projections.previously(view, since=1) == told
        own = projections.recap(view, all=True)
        assert (own.audience is None) == (own == recap)
    sheet = projections.previously(campaign, since=1, secrets=True)
    assert max(map(utf16_length, (told.text, told.discord, sheet.text, sheet.discord))) <= 2000
