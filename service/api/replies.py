"""What the routes share: the types of their parameters, and JSON in and out."""

from typing import Annotated, Any

import msgspec
from litestar import Response
from litestar.di import NamedDependency
from litestar.params import QueryParameter, SkipValidation

from journal import Unusable
from service.access import AnyRequest, SeatHolder

Seated = NamedDependency[SkipValidation[SeatHolder]]
Count = Annotated[int | None, QueryParameter(ge=1, le=2**53)]
Short = Annotated[str | None, QueryParameter(max_length=400)]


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
