"""The JSON routes under /api/campaigns/{id}. They call the library, and hold no rule."""

import re
from typing import Annotated, Any, Literal
from urllib.parse import quote

from litestar import Response, Router, get, post
from litestar.di import Provide
from litestar.params import FromPath, FromQuery, HeaderParameter, QueryParameter
from litestar.response import Stream

import projections
from journal import Campaign, Forbidden, Unusable
from journal.log import chain
from projections.logbook.entries import log_entry
from projections.publishing import archive
from projections.replays import page as replay_page
from service import links
from service.access import AnyRequest, access_of, admitted
from service.api import notebook, stream
from service.api.replies import Count, Seated, Short, body_of, json_reply, read_reply
from service.live import reads
from service.live.long_reads import LONG

JSON = "application/json"
RECAP_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)


@get("/status")
async def status(holder: Seated, at: Count = None) -> Response[Any]:
    """The table, now or just after entry `at`. Its ETag is the count of entries, for If-Match."""

    def read(campaign: Campaign) -> Response[Any]:
        table = campaign.status(at)
        return json_reply(table, ETag=f'"{table.entries}"')

    return await holder.read(read)


@get("/log")
async def log(
    holder: Seated,
    all: FromQuery[bool] = False,
    round: Count = None,
    scene: Short = None,
    session: Count = None,
    character: Short = None,
    last: Count = None,
) -> Response[Any]:
    """The live line, oldest first; with `all`, every entry."""
    wanted: dict[str, Any] = {
        "round": round,
        "scene": scene,
        "session": session,
        "character": character,
    }
    is_short = round or session or (not character and (last or LONG) < LONG)
    return await read_reply(
        holder, reads.log, JSON, whole=not is_short, all=all, last=last, **wanted
    )


@get("/entries/{n:int}")
async def entry(holder: Seated, n: FromPath[int]) -> Response[Any]:
    """One entry, with its arithmetic, its rules, and what became of it."""
    return await holder.read(lambda c: json_reply(projections.explain(c, n)), long=True)


@get("/diff")
async def diff(
    holder: Seated, a: Annotated[int, QueryParameter(ge=1, le=2**53)], b: Count = None
) -> Response[Any]:
    """What differs between just after entry `a` and just after entry `b`, or now."""
    return await holder.read(lambda c: json_reply(projections.diff(c, a, b)))


@get("/recap")
async def recap(
    holder: Seated,
    session: Count = None,
    since: Count = None,
    all: FromQuery[bool] = False,
    secrets: FromQuery[bool] = False,
    public: FromQuery[bool] = False,
    format: FromQuery[Literal["json", "text", "md", "html", "discord"]] = "json",
    full: FromQuery[bool] = False,
    zone: Short = None,
) -> Response[Any]:
    """The story so far. Safe to hand on: the GM's without `secrets`, and anyone's with `public`."""
    kinds = {"json": JSON, "html": "text/html", "md": "text/markdown"}
    return await read_reply(
        holder,
        reads.recap,
        kinds.get(format, "text/plain"),
        {"Content-Security-Policy": RECAP_POLICY},
        whole=bool(all or since),
        format=format,
        session=session,
        since=since,
        all=all,
        secrets=secrets,
        public=public,
        full=full,
        zone=zone,
    )


@get("/replay")
async def replay(
    holder: Seated,
    round: Count = None,
    scene: Short = None,
    session: Count = None,
    first: Count = None,
    last: Count = None,
    after: Count = None,
    dispute: Count = None,
    secrets: FromQuery[bool] = False,
    format: FromQuery[Literal["json", "page", "html"]] = "json",
) -> Response[Any]:
    """Play as frames, or as one file that plays them. It is safe to hand on without `secrets`."""
    return await read_reply(
        holder,
        reads.replay,
        "text/html" if format == "html" else JSON,
        {"Content-Security-Policy": f"{replay_page.policy()}; frame-ancestors 'none'"},
        whole=not (round or scene or session or after or dispute),
        format=format,
        round=round,
        scene=scene,
        session=session,
        first=first,
        last=last,
        after=after,
        dispute=dispute,
        secrets=secrets,
    )


@get("/previously")
async def previously(
    holder: Seated,
    since: Count = None,
    secrets: FromQuery[bool] = False,
    format: FromQuery[Literal["json", "text", "discord"]] = "json",
) -> Response[Any]:
    """Where we left off, in one message. It is safe to post, unless the GM asks for `secrets`."""

    def read(campaign: Campaign) -> Response[Any]:
        told = projections.previously(campaign, since=since, secrets=secrets)
        if format == "json":
            return json_reply(told)
        return Response(told.text if format == "text" else told.discord, media_type="text/plain")

    return await holder.read(read, long=True)


@get("/receipt")
async def receipt(holder: Seated, at: Count = None) -> Response[Any]:
    """The receipt for the latest entry, or for entry `at`."""

    def read(campaign: Campaign) -> Response[Any]:
        found = campaign.entry(at or len(campaign))
        return json_reply(
            {
                "receipt": chain.receipt(found.seq, found.hash),
                "entries": found.seq,
                "hash": found.hash,
            }
        )

    return await holder.read(read)


@get("/audit")
async def audit(
    holder: Seated,
    session: Count = None,
    receipt: Annotated[list[str] | None, QueryParameter(max_items=100)] = None,
) -> Response[Any]:
    """For the GM, every command decided again; for another seat, all that it can check."""
    return await read_reply(holder, reads.audit, JSON, receipts=receipt or (), session=session)


@get("/dealing")
async def dealing(holder: Seated) -> Response[Any]:
    """Whether dealing is open, and who has cut."""
    return await holder.read(lambda campaign: json_reply(campaign.dealing()))


@get("/export", media_type="application/jsonl")
async def export(holder: Seated, before: Count = None) -> Response[Any]:
    """The campaign as JSON Lines, with a digest for each part that is not for this seat."""
    name = quote(f"{await holder.read(lambda campaign: campaign.name)}.jsonl", safe="")
    names = f"filename=\"{holder.campaign}.jsonl\"; filename*=UTF-8''{name}"
    saved_as = {"Content-Disposition": f"attachment; {names}"}
    return await read_reply(holder, reads.export, "application/jsonl", saved_as, before=before)


@get("/publication", media_type="application/zip")
async def publication(
    holder: Seated,
    format: FromQuery[Literal["html", "md"]] = "html",
    secrets: FromQuery[bool] = False,
    zone: Short = None,
) -> Response[Any]:
    """For the GM: the campaign as a zipped site or vault, safe to hand out unless `secrets`."""

    def name(campaign: Campaign) -> str:
        if not campaign.viewer.gm:
            raise Forbidden("Only the GM can download the whole campaign.", hint="ask the GM")
        return archive.saved_as(campaign, format=format, secrets=secrets)

    saved_as = {"Content-Disposition": f'attachment; filename="{await holder.run(name)}"'}
    return await read_reply(
        holder,
        reads.publication,
        "application/zip",
        saved_as,
        format=format,
        secrets=secrets,
        zone=zone,
    )


@post("/commands", status_code=200)
async def commands(
    request: AnyRequest,
    holder: Seated,
    key: Annotated[str | None, HeaderParameter(name="Idempotency-Key")] = None,
    if_match: Annotated[str | None, HeaderParameter(name="If-Match")] = None,
) -> Response[Any]:
    """Record one tagged command, and answer with its entry."""
    command, length = await body_of(request), _entry_count(if_match)

    def record(campaign: Campaign) -> Response[Any]:
        recorded = campaign.do(command, key=key, if_entries=length)
        return json_reply(log_entry(campaign, recorded), ETag=f'"{len(campaign)}"')

    return await holder.run(record)


@post("/links", status_code=200)
async def link(
    request: AnyRequest, holder: Seated, seat: Annotated[str, QueryParameter(max_length=400)]
) -> Response[Any]:
    """For the GM: a further token and link for a seat."""
    base = access_of(request).phones(request).base
    return await holder.run(lambda campaign: json_reply(links.invitation(campaign, seat, base)))


@get("/stream", media_type="text/event-stream")
async def events(
    request: AnyRequest,
    holder: Seated,
    after: Annotated[int | None, QueryParameter(ge=0, le=2**53)] = None,
    resume: Annotated[int | None, HeaderParameter(name="Last-Event-ID", ge=0, le=2**53)] = None,
) -> Stream:
    """Server-sent events, one an entry: from `Last-Event-ID` or `after`, or else from now on."""
    return await stream.opened(access_of(request), holder, after if resume is None else resume)


def _entry_count(if_match: str | None) -> int | None:
    if if_match is None or if_match.strip() == "*":
        return None
    if not (found := re.fullmatch(r'\s*(?:W/)?"?([0-9]{1,15})"?\s*', if_match)):
        raise Unusable("If-Match takes a count of entries.", hint="send the ETag of /status")
    return int(found[1])


router = Router(
    "/api/campaigns/{campaign_id:str}",
    route_handlers=[
        status,
        log,
        entry,
        diff,
        recap,
        replay,
        previously,
        *notebook.ROUTES,
        receipt,
        audit,
        dealing,
        export,
        publication,
        commands,
        link,
        events,
    ],
    dependencies={"holder": Provide(admitted)},
)
