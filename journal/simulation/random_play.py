"""A player who makes random legal moves: for `simulate`, the property tests and the benchmarks."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import Any

import msgspec

from journal import SYSTEMS, Campaign, Command, Entry, Refused, Status, Store
from journal.meta import commands as meta
from journal.meta.events import Retracted
from journal.meta.notebook import commands as notebook
from journal.rules.shared import commands as c
from journal.rules.shared.events import RoundEnded
from journal.simulation.systems import random_play_of

_BATCH = 500
_MOST_COPIED = 10  # a roster this long gets no more copies, so that long play stays quick
_SCENES = ("The Ford", "The Crypt", "The Market", "The Bell Tower", "The Salt Road", "The Archive")


class Player:
    """Plays a campaign at random, one command a step.

    A random move may be refused, and then another is tried. The next required move never may: if
    it is, play has reached a dead end, and the refusal is raised.
    """

    def __init__(self, campaign: Campaign, seed: int | None = None) -> None:
        self.campaign = campaign
        self._system = random_play_of(campaign.system)
        self._random = Random(seed)
        self._rounds_at = {1: 0}  # how many rounds had ended, at each entry of play
        self._seen = self._set_up = 1

    @property
    def rounds(self) -> int:
        """How many have been played out on the live line."""
        length = len(self.campaign)
        for entry in self.campaign.entries(live=False, within=range(self._seen + 1, length + 1)):
            if entry.header.is_play:
                ended = sum(isinstance(event, RoundEnded) for event in entry.events)
                self._rounds_at[entry.seq] = self._rounds_at[entry.header.parent] + ended
        self._seen = length
        return self._rounds_at[self.campaign.header(length).head]

    def open(self) -> None:
        for command in self._system.opening(self._random):
            self.campaign.do(command)
        self._set_up = len(self.campaign)

    def step(self) -> Entry:
        status, random = self.campaign.status(), self._random
        random_moves = self._shared_moves if random.random() < 0.12 else self._system.random_moves
        options = list(random_moves(status, random))
        for command in random.sample(options, min(3, len(options))):
            try:
                return self.campaign.do(command)
            except Refused:
                continue
        return self.campaign.do(self._system.next_required_move(status, random))

    def _shared_moves(self, status: Status, random: Random) -> Iterator[Command]:
        stamp, anyone = status.entries + 1, random.choice(status.roster)
        recent = random.randint(max(self._set_up + 1, status.entries - 12), status.entries + 1)
        yield c.Note(f"Something stirs ({stamp}).")
        yield c.Note(f"A secret ({stamp}).", secret=True)
        yield c.Note(f"A whisper ({stamp}).", to=anyone.name)
        yield meta.Redo()
        yield c.Ready(anyone.name)
        yield from self._sheet_moves(status, random)
        yield from random.sample(list(self._notebook_moves(status, random)), 2)
        if status.head > self._set_up:
            yield from (meta.Undo(), meta.Undo("a slip"))
        if not status.in_round:
            option = random.choice(self.campaign.options())
            value = str(random.randint(0, 3)) if option.most else random.choice(option.values)
            yield c.Rule(option.name, value)
            yield c.Scene(random.choice(_SCENES))
            yield from (kind(anyone.name) for kind in (c.Join, c.Leave, c.Reveal, c.Recall))
            yield meta.Disclose(max(1, status.round))
            if random.random() < 0.3:
                yield from (meta.EndSession(), meta.StartSession(f"Evening {stamp}"))
        if random.random() < 0.4:
            yield from self._corrections(status, recent, anyone.name)

    def _sheet_moves(self, status: Status, random: Random) -> Iterator[Command]:
        name = random.choice(status.roster).name
        thing, tag = random.choice(("florins", "rope")), random.choice(("pinned", "blessed"))
        yield random.choice((c.Gain(name, thing, random.randint(1, 9)), c.Lose(name, thing[:3])))
        yield c.Give(name, thing, random.choice(status.roster).name)
        yield random.choice((c.Tag(name, tag, random.choice((None, 1, 2))), c.Untag(name, tag[:3])))
        if random.random() < 0.1 and len(status.roster) < _MOST_COPIED:
            yield c.Copy(name, hidden=random.random() < 0.3)
        armed = [(move.name, w) for move in status.moves for w in getattr(move, "weapons", ())]
        if armed and random.random() < 0.1:
            owner, weapon = random.choice(armed)
            yield c.RemoveWeapon(owner or name, weapon)

    def _notebook_moves(self, status: Status, random: Random) -> Iterator[Command]:
        stamp, name, place = (
            status.entries + 1,
            random.choice(status.roster).name,
            random.choice(_SCENES),
        )
        title, recent = random.choice((name, place)), max(1, stamp - random.randint(1, 30))
        yield notebook.WritePage(title, f"Near [[{place}]] ({stamp}).", base=recent)
        yield notebook.WritePage(title, f"A secret ({stamp}).", secret=True)
        yield notebook.OpenThread(f"A promise ({stamp}).", about=(title,))
        yield notebook.OpenThread(f"A secret ({stamp}).", secret=True)
        for thread in self.campaign.notebook().open_threads[:2]:
            yield notebook.CloseThread(thread.id, "Kept.")
        threads = list(self.campaign.notebook().threads.values())
        for thread in random.sample(threads, min(1, len(threads))):
            yield notebook.ReopenThread(thread.id)
            yield meta.Reword(thread.opened, f"Put better ({stamp}).", retract=stamp % 2 == 0)
        yield meta.Retract(recent)
        edits = (meta.Retell(recent, cut=True), meta.Retell(recent, pin=True))
        yield random.choice((*edits, meta.Retell(recent, f"Retold ({stamp}).")))
        yield meta.Summarise(f"An evening to remember ({stamp}).")
        for _, taken in self.campaign.events(
            "words.retracted", live=False, after=max(recent, self._set_up)
        ):
            yield from map(meta.Share, taken.entries() if isinstance(taken, Retracted) else ())
        for seq, _ in self.campaign.events("note.added", live=False, after=recent):
            yield random.choice((meta.Reword(seq, f"In other words ({stamp})."), meta.Share(seq)))

    def _corrections(self, status: Status, recent: int, name: str) -> Iterator[Command]:
        yield meta.Rewind(to=recent, reason="misread", keep_notes=recent % 2 == 0)
        yield meta.Amend(recent, drop=True, reason="never happened")
        yield meta.Amend(recent, msgspec.to_builtins(c.Note("Put otherwise.")))
        yield c.Note("That was not quite so.", corrects=recent)
        yield c.Retire(name)
        if forgotten := self._forgotten(recent):
            yield meta.Amend(recent, forgotten, insert=True)
            yield meta.Dispute("I never got to.", recent, insert=forgotten)
        yield c.Rename(name, f"{name.split()[0]} {status.entries}")
        disputes = self.campaign.disputes()
        if disputes and disputes[-1].ruling is None:
            near = self._set_up < disputes[-1].entry > status.entries - 30
            yield from [meta.Ruling(len(disputes), "So be it.", rewind=near)] * 2
            yield from [meta.Ruling(len(disputes), "It goes in.", accept=True)] * 2 * near
        else:
            yield meta.Dispute("That is not what was played.")

    def _forgotten(self, seq: int) -> dict[str, Any] | None:
        """A player's move that could have been made before an entry."""
        if seq > len(self.campaign) or not (parent := self.campaign.header(seq).parent):
            return None
        moves = self._system.random_moves(self.campaign.status(parent), self._random)
        return next(
            (
                msgspec.to_builtins(m)
                for m in moves
                if m.for_players and not isinstance(m, meta.SetOrders)
            ),
            None,
        )


def simulate(
    store: Store,
    system: str = SYSTEMS[0],
    *,
    rounds: int,
    seed: int | None = None,
    progress: Callable[[int, int | None], None] | None = None,
) -> Campaign:
    taken = {campaign.name for campaign in store.campaigns()}
    name = next(name for n in count(1) if (name := f"Simulation {n}") not in taken)
    player = Player(store.create(name, system, seed=seed), seed)
    player.campaign.batch(lambda _: player.open())

    def play_a_while(campaign: Campaign) -> None:
        for _ in range(_BATCH):
            if player.rounds >= rounds:
                return
            player.step()

    while player.rounds < rounds:
        player.campaign.batch(play_a_while)
        if progress:
            progress(player.rounds // 100 * 100, rounds)
    return player.campaign
