"""The OpenAPI document: Litestar's account of the routes, with msgspec's of what they carry.

The two systems share some tags, so their commands cannot be one union for Litestar to describe.
"""

from copy import deepcopy
from typing import Any

import msgspec
from litestar import Litestar

from journal import SYSTEMS
from journal.log.codec import codec_for
from service.problems import MEDIA_TYPE, Problem

_ERRORS = {
    "400": "The request is malformed.",
    "401": "There is no seat, or it was revoked.",
    "403": "The seat may not do this.",
    "404": "There is no such campaign, entry, round or session.",
    "409": "The rules, or the state of play, refuse it.",
    "412": "The journal has grown since the count in If-Match.",
    "413": "The request is larger than 1 MB.",
    "429": "The seat has sent too many requests, or has too many streams.",
    "500": "The record is damaged at `entry`.",
    "503": "The store is not available, or the server is busy.",
}


def openapi(app: Litestar) -> dict[str, Any]:
    document: dict[str, Any] = deepcopy(app.openapi_schema.to_schema())
    kinds = dict.fromkeys(
        kind for name in SYSTEMS for kind in codec_for(name).command_types.values()
    )
    (problem, *commands), components = msgspec.json.schema_components(
        [Problem, *kinds], ref_template="#/components/schemas/{name}"
    )
    document["components"] = {
        "schemas": components,
        "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
    }
    for path, operations in document["paths"].items():
        for operation in operations.values():
            errors = _ERRORS if path.startswith("/api/") else {"503": _ERRORS["503"]}
            for code, meaning in errors.items():
                operation["responses"][code] = {
                    "description": meaning,
                    "content": {MEDIA_TYPE: {"schema": problem}},
                }
            if path.startswith("/api/"):
                operation["security"] = [{"seat": []}]
            if path.endswith("/commands"):
                body = {"application/json": {"schema": {"anyOf": commands}}}
                operation["requestBody"] = {"required": True, "content": body}
    return document
