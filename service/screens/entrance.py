"""The pages that need no seat: the front door, the static files, and the link that gives a seat."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from litestar import Response, get
from litestar.params import FromPath
from litestar.response import Redirect
from markupsafe import Markup

from projections.recaps.page import TEMPLATES, stylesheet
from projections.replays.page import TEMPLATES as REPLAY
from service.access import AnyRequest, access_of, cookie_name, refusal
from service.rendering import render

_STATIC = Path(__file__).parent.with_name("static")


@get("/", include_in_schema=False, sync_to_thread=False)
def home() -> Response[Any]:
    text = "This is a journal's table. To sit down, open the link that your GM gave you."
    return Response(render("notice.html", title="Welcome", text=text), media_type="text/html")


@cache
def _assets() -> dict[str, tuple[str, str]]:
    kinds = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    found = {
        path.relative_to(_STATIC).as_posix(): (path.read_text("utf-8"), kinds[path.suffix])
        for path in _STATIC.rglob("*")
        if path.suffix in kinds
    }
    own = ("table", "forms", "screens", "story", "forecast")
    recap = (TEMPLATES / "recap.css").read_text("utf-8")
    recap += (REPLAY / "replay.css").read_text("utf-8")
    found["page/player.js"] = (REPLAY / "player.js").read_text("utf-8"), kinds[".js"]
    look = stylesheet() + recap + "".join(found[f"css/{name}.css"][0] for name in own)
    return found | {"css/table.css": (look, "text/css")}


@get("/static/{folder:str}/{file:str}", include_in_schema=False, sync_to_thread=True)
def static(folder: FromPath[str], file: FromPath[str]) -> Response[Any]:
    if (name := f"{folder}/{file}") == "icons/table.png":
        return Response((_STATIC / name).read_bytes(), media_type="image/png")
    if name not in _assets():
        raise refusal(404, "There is no such file.")
    content, media_type = _assets()[name]
    return Response(content, media_type=media_type)


def verifier_page() -> str:
    """The page's own checks as one file, which needs no server."""
    modules = (_assets()[f"witness/{name}.js"][0] for name in ("sha256", "chain", "verifier"))
    script = re.sub(r"^import .*\n|^export ", "", "\n".join(modules), flags=re.MULTILINE)
    return render("verifier.html", script=Markup(script))


@get("/verifier.html", include_in_schema=False, sync_to_thread=True)
def verifier() -> Response[Any]:
    saved_as = {"Content-Disposition": 'attachment; filename="verifier.html"'}
    return Response(verifier_page(), media_type="text/html", headers=saved_as)


@get("/join/{token:str}", include_in_schema=False)
async def join(request: AnyRequest, token: FromPath[str]) -> Redirect:
    """Trade a link's token for a cookie, and leave it out of the address bar."""
    access = access_of(request)
    holder = await access.holder(token)
    await holder.run(len)
    cookie = access.cookie(request, cookie_name(holder.campaign), token)
    return Redirect(f"/table/{holder.campaign}", status_code=303, cookies=[cookie])
