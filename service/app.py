"""The one wiring point of the service."""

from typing import Any

from litestar import Litestar, Response, Router, get, head
from litestar.datastructures import MutableScopeHeaders, State
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.types import Message, Scope

from service import problems
from service.access import Access, AnyRequest, access_of, limit_strangers
from service.api import routes as api
from service.api import schema
from service.host import routes as hosting
from service.host.access import Host
from service.live.forecasts import Forecasts
from service.screens import routes as screens

LARGEST_REQUEST = 1_000_000

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@get("/healthz")
async def healthz(request: AnyRequest) -> dict[str, str]:
    """Whether the server is up and can reach its store."""
    await access_of(request).hub.check()
    return {"status": "ok"}


@head("/healthz", include_in_schema=False)
async def healthz_head(request: AnyRequest) -> None:
    await access_of(request).hub.check()


@get("/openapi.json", include_in_schema=False, sync_to_thread=True)
def openapi(request: AnyRequest) -> Response[Any]:
    state = request.app.state
    if "openapi" not in state:
        state.openapi = schema.openapi(request.app)
    return Response(state.openapi, media_type="application/json")


async def _add_headers(message: Message, scope: Scope) -> None:
    if message["type"] == "http.response.start":
        headers = MutableScopeHeaders.from_message(message)
        for name, value in _HEADERS.items():
            headers.setdefault(name, value)


def create_app(access: Access, host: Host | None = None) -> Litestar:
    forecasts = Forecasts()
    return Litestar(
        [
            healthz,
            healthz_head,
            openapi,
            api.router,
            Router("/", route_handlers=[screens.home], before_request=hosting.lead_host_home),
            screens.static,
            screens.verifier,
            screens.join,
            screens.router,
            *((hosting.enter, hosting.router) if host else ()),
        ],
        state=State({"access": access, "host": host, "forecasts": forecasts}),
        lifespan=[access.hub.watching, forecasts.serving],
        guards=[limit_strangers],
        before_send=[_add_headers],
        exception_handlers={Exception: problems.answer},
        request_max_body_size=LARGEST_REQUEST,
        # Litestar's own pages for the schema need the internet, so only the JSON is served.
        openapi_config=OpenAPIConfig(
            "journal", "1", use_handler_docstrings=True, render_plugins=[JsonRenderPlugin()]
        ),
        logging_config=None,
    )
