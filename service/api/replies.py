"""What the routes share: the types of their parameters, and JSON in and out."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from typing import Annotated, Any

import msgspec
from litestar import Response
from litestar.di import NamedDependency
from litestar.params import QueryParameter, SkipValidation
from litestar.response import Stream

from journal import Unusable
from service.access import AnyRequest, SeatHolder
from service.live.long_reads import Read

Seated = NamedDependency[SkipValidation[SeatHolder]]
Count = Annotated[int | None, QueryParameter(ge=1, le=2**53)]
Short = Annotated[str | None, QueryParameter(max_length=400)]

_CHUNK = 2**16
_BETWEEN_CHUNKS = 0.003  # seconds, or a few quick downloads would take the whole core from play


def json_reply(document: object, **headers: str) -> Response[Any]:
    """Called in the worker's thread, since a long log takes long to encode."""
    return Response(msgspec.json.encode(document), media_type="application/json", headers=headers)


async def body_of(request: AnyRequest) -> dict[str, Any]:
    try:
        return msgspec.json.decode(await request.body(), type=dict[str, Any])
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise Unusable(
            "The body is not a JSON object.",
            hint='a command looks like {"type": "note", "text": "…"}',
        ) from None


async def read_reply(
    holder: SeatHolder,
    read: Read,
    media_type: str,
    headers: Mapping[str, str] | None = None,
    *,
    whole: bool = True,
    **arguments: object,
) -> Response[Any]:
    """A read of the `whole` campaign waits its turn.

    It is finished before it is sent, so a slow download holds nothing up, and a failure has a status.
    """
    if not whole:
        store = holder.hub.store
        content = await holder.read(
            lambda c: b"".join(read(store, c, None, **arguments)), long=True
        )
        return Response(content, media_type=media_type, headers=headers)
    job = await holder.run(lambda c: holder.hub.long_reads.start(c, read, **arguments))
    await asyncio.wrap_future(job.future)
    size = job.result.stat().st_size

    async def chunks() -> AsyncIterator[bytes]:
        with job.result.open("rb") as file:
            while chunk := file.read(_CHUNK):
                yield chunk
                await asyncio.sleep(_BETWEEN_CHUNKS)

    return Stream(
        chunks(), media_type=media_type, headers={**(headers or {}), "Content-Length": str(size)}
    )
