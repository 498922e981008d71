"""Tables at play on one server, on loopback: from a press to the new board at the other seats."""

import asyncio
import os
import re
import socket
import time
from collections import deque
from contextlib import suppress
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec

from journal import Store
from tests.benchmarks.browsers import Line, Page
from tests.benchmarks.measuring import Figure, side_by_side
from tests.postgres import running_postgres
from tests.serving import serving

SEATS, SECONDS = 5, 10
WARM_UP = 10  # seconds of play, in which a new server makes its first backup
LOADS = ((80, 1), (120, 1), (200, 2))  # tables, each with a move every two seconds; and processes
READERS = 6


class Played(NamedTuple):
    delays: list[float]
    recorded: float  # the 95th percentile of the wait for a press's own answer
    refused: int
    caught_up: float  # seconds after the last press was due

    @property
    def slowest(self):
        return quantiles(self.delays, n=20)[-1]


def measure(campaigns):
    yield from _loads("SQLite", campaigns.new_path())
    with running_postgres() as postgres:
        yield from _loads("PostgreSQL", postgres.new_database())
        yield _appends(postgres.new_database())


class Seated(NamedTuple):
    campaign: str
    tokens: list[str]  # the GM's first
    moves: deque  # those to come, each with its seat


def _seat(store, number, moves):
    """Four heroes against a foe. Each table has names and cards of its own, and is at its own step."""
    campaign = store.create(f"Table {number}", seed=number)
    names = [f"{name} {number}" for name in ("Ogre", "Ada", "Bo", "Cy", "Di")]
    abilities = {"melee": 3, "dodge": 2, "toughness": 30}

    def set_up(_):
        for seat, name in enumerate(names):
            campaign.do(
                {"type": "character.add", "name": name, "abilities": abilities, "npc": not seat}
            )
            campaign.do(
                {
                    "type": "seat.add",
                    "name": f"S{seat}",
                    "plays": [name] * bool(seat),
                    "gm": not seat,
                }
            )
        campaign.do({"type": "scene", "title": "The bridge"})
        list(islice(fight, 20 + number % 23))

    fight = _fight(campaign, names)
    campaign.batch(set_up)
    with campaign.trial():
        to_come = deque(islice(fight, moves))
    return Seated(campaign.id, [campaign.new_token(f"S{seat}") for seat in range(SEATS)], to_come)


def _fight(campaign, names):
    def made(seat, **command):
        campaign.seen_by(campaign.seats()[seat].viewer).do(command)
        return seat, command

    while True:
        yield made(0, type="deal")
        for seat, name in enumerate(names):
            cards = campaign.status().characters[name].hand[:2]
            at = names[0 if seat else 1]
            yield made(seat, type="assign", name=name, ability="melee", cards=cards, at=at)
            if seat:
                yield made(seat, type="ready", name=name)
        while (table := campaign.status()).in_round:
            waiting = [each.name for each in table.awaited if each.blocks]
            if waiting:
                yield made(names.index(waiting[0]), type="ready", name=waiting[0])
            else:
                yield made(0, type=table.due)
        for name, one in table.characters.items():
            if one.health < one.max_health:
                yield made(0, type="heal", name=name, amount=one.max_health - one.health)


def _loads(backend, location):
    with Store(location, create=True) as store:
        seats = [_seat(store, n, 300 if n == 0 else 4 * SECONDS) for n in range(max(LOADS)[0])]
    for tables, workers in LOADS:
        with serving(location, "--workers", str(workers)) as server:
            time.sleep(3 * (workers - 1))  # until the others listen too
            port = urlsplit(server.url).port
            played, alone = asyncio.run(_then_alone(port, seats[:tables]))
            peak = max(_memory(pid, "VmHWM") for pid in _family(server.process.pid))
        note = f"median {median(played.delays) * 1000:,.0f} ms; recorded in {played.recorded * 1000:,.0f} ms"
        note += f"; {peak:.0f} MB; none lost"
        if played.refused:
            note += f"; {played.refused:,} requests put off with 503"
        if played.caught_up > 1:
            note += f"; caught up {played.caught_up:.0f} s later"
        note += f"; 100 ms and 300 MB: {'met' if played.slowest < 0.1 and peak < 300 else 'MISSED'}"
        what = f"{backend}, {tables} tables, {workers} process(es), {tables // 2} moves a second"
        yield Figure(what, played.slowest, alone.slowest, note=note)
    with serving(location) as server:
        during, alone = asyncio.run(_reconnecting(urlsplit(server.url).port, seats))
    what = f"{backend}: the slowest move while {SEATS * len(seats):,} screens reconnect"
    yield Figure(what, during, alone, note=f"1 s: {'met' if during < 1 else 'MISSED'}")


async def _reconnecting(port, seats):
    pages, moves = await _opened(port, seats[0])

    async def press():
        (seat, command), start = moves.popleft(), time.perf_counter()
        await pages[seat].press(command)
        return time.perf_counter() - start

    alone, during = [await press() for _ in range(10)], []
    crowd = asyncio.gather(*(_opened(port, each) for each in seats))
    while not crowd.done():
        during.append(await press())
        await asyncio.sleep(0.3)
    for page in (*pages, *(page for others, _ in await crowd for page in others)):
        page.close()
    return max(during), max(alone)


def boards(campaigns):
    """The floor is a bare server: it records the same command, and writes 2 kB to each seat."""
    locations, moves = (campaigns.new_path(), campaigns.new_path()), 400
    seated = []
    for location in locations:
        with Store(location, create=True) as store:
            seated.append(_seat(store, 0, moves))
    lines, far_ends = zip(*(socket.socketpair() for _ in range(SEATS)), strict=True)
    bare = get_context("spawn").Process(
        target=_bare_server, args=(locations[1], far_ends), daemon=True
    )
    bare.start()

    def floor(count):
        before = _cpu(bare.pid)
        for seat, command in (seated[1].moves.popleft() for _ in range(count)):
            lines[0].sendall(msgspec.json.encode([seat, command]) + b"\n")
            for line in lines:
                line.recv(2000, socket.MSG_WAITALL)
            time.sleep(0.01)
        return _cpu(bare.pid) - before

    with serving(locations[0]) as server:
        ours, floors = asyncio.run(_in_turns(server, seated[0], floor))
    bare.kill()
    yield Figure(
        "the server's CPU for a move and its five boards, against the floor", ours, floors, 4
    )


def _bare_server(location, lines):
    async def serve(campaign):
        views = [campaign.seen_by(seat.viewer) for seat in campaign.seats()]
        streams = [await asyncio.open_connection(sock=line) for line in lines]
        while asked := await streams[0][0].readline():
            seat, command = msgspec.json.decode(asked)
            await asyncio.to_thread(views[seat].do, command)
            for _, writer in streams:
                writer.write(b"x" * 2000)

    with Store(location) as store:
        asyncio.run(serve(store.campaign()))


async def _in_turns(server, seated, floor, count=50):
    pages, moves = await _opened(urlsplit(server.url).port, seated)
    ours, floors = [], []
    while len(moves) >= count:
        before = _cpu(server.process.pid)
        for seat, command in (moves.popleft() for _ in range(count)):
            seq = await pages[seat].press(command)
            while not all(page.saw(seq) for page in pages):
                await asyncio.sleep(0.001)
        ours.append((_cpu(server.process.pid) - before) / count)
        floors.append(floor(count) / count)
    for page in pages:
        page.close()
    return median(ours[1:]), median(floors[1:])


def _cpu(pid):
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e9


async def _then_alone(port, seats):
    """The baseline comes last, so it also shows that the server has recovered."""
    tables = [await _opened(port, each) for each in seats]
    await _play(tables, len(tables) / 2, WARM_UP)
    played = await _play(tables, len(tables) / 2, SECONDS)
    alone = await _play(tables[:1], 10, 2)
    for page in (page for pages, _ in tables for page in pages):
        page.close()
    return played, alone


async def _opened(port, seated):
    pages = [Page(port, seated.campaign, token) for token in seated.tokens]
    await asyncio.gather(*(page.open() for page in pages))
    return pages, seated.moves


async def _play(tables, rate, seconds):
    """A move that is due before its table's last one is answered waits, and that time counts."""

    async def move(number):
        (pages, moves), due = tables[number % len(tables)], time.perf_counter()
        async with turns[number % len(tables)]:
            seat, command = moves.popleft()
            seq = await pages[seat].press(command)
        answers.append(time.perf_counter() - due)
        return [page for page in pages if page is not pages[seat]], due, seq

    def refused():
        return sum(page.statuses[503] for pages, _ in tables for page in pages)

    def entries():
        return sum(max(page.shown[-1][1] for page in pages) for pages, _ in tables)

    turns, moves, answers = [asyncio.Lock() for _ in tables], [], []
    start, before = time.perf_counter(), (refused(), entries())
    for number in range(round(rate * seconds)):
        await asyncio.sleep(start + number / rate - time.perf_counter())
        moves.append(asyncio.create_task(move(number)))
    made = await asyncio.gather(*moves)
    async with asyncio.timeout(300):
        while not all(page.saw(seq) for others, _, seq in made for page in others):
            await asyncio.sleep(0.1)
    caught_up = time.perf_counter() - start - seconds
    assert entries() - before[1] == len(made), "moves were lost or doubled"
    delays = [page.saw(seq) - due for others, due, seq in made for page in others]
    return Played(delays, quantiles(answers, n=20)[-1], refused() - before[0], caught_up)


def long_reads(campaigns):
    location = campaigns.copy(50_000)
    with Store(location) as store:
        long = store.campaign()
        for n in range(READERS):
            long.do({"type": "seat.add", "name": f"Reader {n}", "gm": True})
        cookies = [f"seat-{long.id}={long.new_token(f'Reader {n}')}" for n in range(READERS)]
        seats = _seat(store, 0, 500)
    for route in ("recap?all=true", "audit", "export"):
        with serving(location) as server:
            request = f"GET /api/campaigns/{long.id}/{route}"
            beside, alone, peak = asyncio.run(_beside_readers(server, seats, cookies, request))
        what = f"a table's 95th percentile beside {READERS} readers of the whole {route.partition('?')[0]}, against alone"
        yield Figure(
            what, beside, alone, 2, f"{peak:.0f} MB of 500: {'met' if peak < 500 else 'MISSED'}"
        )


async def _beside_readers(server, seats, cookies, request):
    port, sizes = urlsplit(server.url).port, []

    async def read(cookie):
        line = Line(port, cookie)
        try:
            while True:
                reply = await line.ask(request, keep=False)
                assert reply.status in (200, 503), reply
                await asyncio.sleep(float(reply.headers.get("retry-after", 0)))
        finally:
            line.close()

    async def weigh():
        while True:
            sizes.append(sum(_memory(pid, "VmRSS") for pid in _family(server.process.pid)))
            await asyncio.sleep(0.25)

    table = await _opened(port, seats)
    alone = await _play([table], 5, 8)
    tasks = [asyncio.create_task(work) for work in (weigh(), *map(read, cookies))]
    beside = await _play([table], 5, 2 * SECONDS)
    for task in tasks:
        assert not task.done(), task.result()
        task.cancel()
    for page in table[0]:
        page.close()
    return beside.slowest, alone.slowest, max(sizes)


def _family(pid):
    yield pid
    with suppress(OSError):  # it has just ended
        for thread in os.listdir(f"/proc/{pid}/task"):
            for child in Path(f"/proc/{pid}/task/{thread}/children").read_text().split():
                yield from _family(child)


def _memory(pid, measure):
    with suppress(OSError, TypeError):  # it has just ended
        return (
            int(re.search(rf"{measure}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
            / 1024
        )
    return 0


def _appends(url):
    """Appends take turns under one lock, so the time of one bounds a whole database."""
    with Store(url, create=True) as store:
        campaign = store.create("Writer")
        campaign.do({"type": "note", "text": "x" * 300})
        row, versions = list(campaign.export())[-1], iter(range(1, 10**6))
        whole, append = side_by_side(
            lambda: campaign.do({"type": "note", "text": "x" * 300}),
            lambda: store._backend.append("bare", next(versions), [row]),
            times=1000,
        )
    return Figure(
        "PostgreSQL: one command, against its append alone",
        whole,
        append,
        note=f"{1 / append:,.0f} appends a second",
    )
