"""The routes that read the notebook. Writing in it is a command like any other."""

from typing import Annotated, Any

from litestar import Response, get
from litestar.params import FromQuery, QueryParameter

import projections
from service.api.replies import Seated, json_reply

Words = Annotated[str, QueryParameter(max_length=400)]


@get("/pages")
async def pages(holder: Seated) -> Response[Any]:
    """Every page that this seat may know of."""
    return await holder.read(lambda c: json_reply(projections.pages(c)))


@get("/page")
async def page(holder: Seated, title: Words, all: FromQuery[bool] = False) -> Response[Any]:
    """One page, with its latest mentions or `all` of them."""
    store = holder.hub.store
    return await holder.read(
        lambda c: json_reply(projections.page(store, c, title, all=all)), long=True
    )


@get("/page-history")
async def page_history(holder: Seated, title: Words) -> Response[Any]:
    """The versions of one page that this seat may see, oldest first."""
    return await holder.read(lambda c: json_reply(projections.page_history(c, title)), long=True)


@get("/threads")
async def threads(holder: Seated, all: FromQuery[bool] = False) -> Response[Any]:
    """The open threads; with `all`, the closed ones too."""
    return await holder.read(lambda c: json_reply(projections.threads(c, all=all)), long=True)


@get("/handouts")
async def handouts(holder: Seated) -> Response[Any]:
    """The handouts, and this seat's secret notes."""
    store = holder.hub.store
    return await holder.read(lambda c: json_reply(projections.handouts(store, c)), long=True)


@get("/search")
async def search(
    holder: Seated,
    text: Words,
    all: FromQuery[bool] = False,
    limit: Annotated[int, QueryParameter(ge=1, le=1000)] = 30,
) -> Response[Any]:
    """The pages, notes and narration that hold every word."""
    store = holder.hub.store
    return await holder.read(
        lambda c: json_reply(projections.search(store, c, text, all=all, limit=limit)), long=True
    )


ROUTES = (pages, page, page_history, threads, handouts, search)
