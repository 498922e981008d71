"""Clients that ask for all that a page does, in bare HTTP: a library would cost more than the server."""

import asyncio
import gzip
import re
import time
import uuid
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import msgspec

_ASK_AGAIN = 1.5  # seconds, as in static/page/live.js


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes


class Line:
    """A connection that is kept open between requests."""

    def __init__(self, port, cookie=""):
        self.port, self.cookie, self.reader, self.writer = port, cookie, None, None

    async def start(self, line, body=b"", more=""):
        for _ in range(3):  # the server closes an idle connection
            if self.reader is None or self.reader.at_eof():
                self.close()
                self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
            head = (
                f"{line} HTTP/1.1\r\nHost: x\r\nCookie: {self.cookie}\r\nAccept-Encoding: gzip\r\n"
                f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n{more}\r\n"
            )
            self.writer.write(head.encode() + body)
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                first, *rest = (await self.reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")
                return int(first.split()[1]), dict(
                    each.lower().split(": ", 1) for each in rest[:-2]
                )
            self.close()
        raise ConnectionError(line)

    async def ask(self, line, body=b"", more="", keep=True):
        status, headers = await self.start(line, body, more)
        pieces = []
        if "content-length" in headers:
            pieces.append(await self.reader.readexactly(int(headers["content-length"])))
        else:
            while size := int(await self.reader.readline(), 16):
                piece = (await self.reader.readexactly(size + 2))[:-2]
                pieces += [piece] * keep
            await self.reader.readline()
        whole = b"".join(pieces)
        return Reply(
            status,
            headers,
            gzip.decompress(whole) if "content-encoding" in headers and keep else whole,
        )

    def close(self):
        if self.writer:
            self.writer.close()
        self.reader = self.writer = None


class Page:
    """The Table screen at one seat, kept up to date by pushes."""

    def __init__(self, port, campaign, token):
        self.port, self.path, self.cookie = port, f"/table/{campaign}", f"seat-{campaign}={token}"
        self.shown = []  # when each update arrived, and how long the record was then
        self.statuses = Counter()
        self._stream, self._idle, self._tasks = Line(port, self.cookie), [], []

    async def open(self):
        look = msgspec.json.encode({"screen": "table", "zone": "Europe/Paris"})
        while (status := (await self._stream.start(f"POST {self.path}/live", look))[0]) == 503:
            self._stream.close()
            await asyncio.sleep(_ASK_AGAIN)
        assert status == 200
        await self._next_chunk()
        self._tasks = [asyncio.create_task(self._listen())]

    def _check_running(self):
        for task in self._tasks:
            assert not task.done(), task.result() or "the stream ended"

    def close(self):
        self._check_running()
        for task in self._tasks:
            task.cancel()
        for line in (self._stream, *self._idle):
            line.close()

    async def press(self, command):
        """The move's entry. When the server is busy, the player presses again."""
        line = self._idle.pop() if self._idle else Line(self.port, self.cookie)
        body, key = (
            msgspec.json.encode({"commands": [command]}),
            f"Idempotency-Key: {uuid.uuid4()}\r\n",
        )
        while not self._is_answer(reply := await line.ask(f"POST {self.path}/moves", body, key)):
            await asyncio.sleep(float(reply.headers["retry-after"]))
        self._idle.append(line)
        return msgspec.json.decode(reply.body)["entries"]

    def saw(self, seq):
        self._check_running()
        return next((when for when, length in self.shown if length >= seq), None)

    def _is_answer(self, reply):
        self.statuses[reply.status] += 1
        assert reply.status == 200 or (reply.status == 503 and reply.headers["retry-after"]), reply
        return reply.status == 200

    async def _listen(self):
        while await self._next_chunk():
            pass

    async def _next_chunk(self):
        reader = self._stream.reader
        chunk = await reader.readexactly(int(await reader.readline(), 16) + 2)
        if found := re.match(rb'data: {"receipt":"(\d+):', chunk):
            assert b'"fragments"' in chunk
            self.shown.append((time.perf_counter(), int(found[1])))
        return len(chunk) > 2
