"""Many tables at play on one server, on loopback: from a command to the other seats' events."""

import asyncio
import json
import re
import time
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

from journal import Store
from tests.benchmarks.measuring import Figure, side_by_side
from tests.postgres import running_postgres
from tests.serving import serving

SEATS, RATE, SECONDS = 5, 50, 20


def measure(campaigns):
    yield from _load("SQLite", campaigns.new_path(), tables=100, rate=RATE)
    with running_postgres() as postgres:
        yield from _load("PostgreSQL", postgres.new_database(), tables=100, rate=RATE)
        yield from _load("PostgreSQL", postgres.new_database(), tables=200, rate=2 * RATE)
        yield _appends(postgres.new_database())


def _seat(store, number):
    campaign = store.create(f"Table {number}")
    for seat in range(SEATS):
        campaign.do({"type": "character.add", "name": f"P{seat}", "abilities": {"toughness": 9}})
        campaign.do({"type": "seat.add", "name": f"S{seat}", "plays": [f"P{seat}"], "gm": not seat})
    return campaign.id, [campaign.new_token(f"S{seat}") for seat in range(SEATS)]


def _load(backend, location, tables, rate):
    with Store(location, create=True) as store:
        seats = [_seat(store, number) for number in range(tables)]
    with serving(location) as server:
        delays, empty = asyncio.run(_play(urlsplit(server.url).port, seats, rate))
        peak = (
            int(
                re.search(
                    r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text()
                )[1]
            )
            / 1024
        )
    what = f"{backend}, {tables} tables, {rate} commands a second: to the other seats"
    slowest = quantiles(delays, n=20)[-1]
    yield Figure(
        f"{what}, median, against an empty route",
        median(delays),
        median(empty),
        note=f"all {len(delays):,} arrived",
    )
    verdict = "under 100 ms and 300 MB: " + ("met" if slowest < 0.1 and peak < 300 else "MISSED")
    yield Figure(
        "the same, 95th percentile",
        slowest,
        quantiles(empty, n=20)[-1],
        note=f"{peak:.0f} MB; {verdict if rate == RATE else 'no target'}",
    )


async def _request(port, line, token="", body=b""):
    """Bare HTTP, since a client library would cost more than the server that shares the machine."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    head = f"{line} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\nContent-Length: {len(body)}\r\n\r\n"
    writer.write(head.encode() + body)
    assert b" 200 " in await reader.readline()
    return reader, writer


async def _play(port, seats, rate):
    sent, delays, empty = {}, [], []

    async def listen(campaign, token, opened):
        reader, writer = await _request(port, f"GET /api/campaigns/{campaign}/stream", token)
        opened.set_result(writer)
        while line := await reader.readline():
            if line.startswith(b"data: "):
                delays.append(
                    time.perf_counter() - sent[json.loads(line[6:])["events"][0]["reason"]]
                )

    async def command(number):
        campaign, tokens = seats[number % len(seats)]
        kind = ("damage", "heal")[number // len(seats) % 2]
        body = json.dumps({"type": kind, "name": "P1", "amount": 1, "reason": str(number)}).encode()
        sent[str(number)] = time.perf_counter()
        (await _request(port, f"POST /api/campaigns/{campaign}/commands", tokens[0], body))[
            1
        ].close()
        if number % 5 == 0:
            await asyncio.sleep(0.5 / rate)
            start = time.perf_counter()
            (await _request(port, "GET /healthz"))[1].close()
            empty.append(time.perf_counter() - start)

    listeners, writers = [], []
    for campaign, tokens in seats:
        for token in tokens:
            opened = asyncio.get_running_loop().create_future()
            listeners.append(asyncio.create_task(listen(campaign, token, opened)))
            writers.append(await opened)
    commands, start = [], time.perf_counter()
    for number in range(rate * SECONDS):
        await asyncio.sleep(start + number / rate - time.perf_counter())
        commands.append(asyncio.create_task(command(number)))
    await asyncio.gather(*commands)
    await asyncio.sleep(2)
    assert len(delays) == len(commands) * SEATS, "events were lost or doubled"
    for writer in writers:
        writer.close()
    await asyncio.gather(*listeners)
    return delays, empty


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
