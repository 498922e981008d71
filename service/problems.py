"""Errors, as application/problem+json; and as a page for someone who followed a link."""

import logging
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from litestar import Response
from litestar.exceptions import HTTPException
from msgspec import Struct

from journal import (
    Conflict,
    Damaged,
    Forbidden,
    JournalError,
    NotFound,
    Refused,
    Remedy,
    StorageError,
    Unusable,
)
from journal.text import printable
from service.access import AnyRequest, access_of
from service.live.long_reads import Busy
from service.rendering import render

MEDIA_TYPE = "application/problem+json"
_STATUS = ((Forbidden, 403), (NotFound, 404), (Refused, 409), (Unusable, 400))
_PAGE_TITLES = {
    401: "This link does not let you in",
    403: "This is not yours to see",
    404: "There is no such page",
}

log = logging.getLogger("journal")


class Problem(Struct, frozen=True):
    type: str
    title: str
    status: int
    detail: str
    hint: str | None = None
    rule: str | None = None
    field: str | None = None
    remedies: tuple[Remedy, ...] = ()
    entry: int | None = None  # the first that is damaged


def answer(request: AnyRequest, error: Exception) -> Response[Any]:
    if isinstance(error, HTTPException) and error.status_code in (401, 404, 405):
        try:
            access_of(request).count_stranger(request)
        except HTTPException as flood:
            error = flood
    headers: dict[str, str] = {}
    hint = rule = field = None
    remedies: tuple[Remedy, ...] = ()
    title = entry = None
    if isinstance(error, Damaged) and error.entry:
        log.error("%s", printable(error.message))
        status, title, entry = 500, "The record is damaged", error.entry
        detail = (
            f"This campaign's record is damaged at entry {entry}: that entry was changed, or is "
            "missing. The GM can restore a backup. Keep your receipts."
        )
    elif isinstance(error, Busy):
        status, detail, headers = 503, "The server is busy. Try again.", {"Retry-After": "2"}
    elif isinstance(error, StorageError):
        # Its own words may name a path or a host, which are not the players' business.
        log.error("%s", printable(error.message))
        status, detail, headers = (
            503,
            "The journal's storage is not available just now.",
            {"Retry-After": "2"},
        )
    elif isinstance(error, JournalError):
        status = next(code for kind, code in _STATUS if isinstance(error, kind))
        status = 412 if isinstance(error, Conflict) and "if-match" in request.headers else status
        detail, hint, rule = error.message, error.hint, error.rule
        field, remedies = error.field, error.remedies
    elif isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, dict(error.headers or {})
        if isinstance(error.extra, list):
            detail = "; ".join(f"{item.get('key')}: {item.get('message')}" for item in error.extra)
    else:
        log.error("A request failed unexpectedly", exc_info=error)
        status, detail = 500, "Something went wrong in the server. Nothing is lost."
    problem = Problem(
        "about:blank",
        title or HTTPStatus(status).phrase,
        status,
        printable(detail),
        hint and printable(hint),
        rule,
        field,
        remedies,
        entry,
    )
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith(
        "/api/"
    ):
        title = title or _PAGE_TITLES.get(status, "That did not work")
        is_bare = problem.detail == problem.title
        text = "Open your link again, or ask the GM for one." if is_bare else problem.detail
        campaign = request.path_params.get("campaign_id")
        page = render(
            "notice.html", title=title, text=text, campaign=campaign, ways=_ways_on(request, status)
        )
        return Response(page, status_code=status, media_type="text/html", headers=headers)
    return Response(problem, status_code=status, media_type=MEDIA_TYPE, headers=headers)


def _ways_on(request: AnyRequest, status: int) -> list[tuple[str, str]]:
    ways = [("Try again", "")] if status >= 429 else []
    if status != 401 and (campaign := request.path_params.get("campaign_id")):
        table = f"/table/{quote(campaign, safe='')}"
        ways += [("The Table", table), ("The Record", f"{table}/record")]
    return [*ways, ("The front door", "/")]
