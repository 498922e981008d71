"""A campaign's channel, as the store keeps it outside the record. Its address is a secret."""

import re
from collections.abc import Iterable
from typing import Literal, get_args
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from journal import Campaign, Store, Unusable
from journal.meta.state import Seat
from journal.meta.tokens import mark_of
from journal.text import choose

Kind = Literal["turns", "rounds", "recaps"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_CHANNEL, _PROGRESS = "channel ", "channel progress"


class Channel(Struct, frozen=True):
    url: str
    posts: tuple[str, ...]

    @property
    def service(self) -> str:
        return (
            "Discord" if "/api/webhooks/" in re.sub(r"/api/v\d+/", "/api/", self.url) else "Slack"
        )

    @property
    def host(self) -> str:
        """As much of the address as may be shown."""
        return urlsplit(self.url).hostname or ""


class Posted(Struct, array_like=True):
    """A message that can be deleted, with the first and last of each run of entries that it tells of."""

    id: str
    about: list[tuple[int, int]]


class Ping(Struct, array_like=True):
    step: str  # that it was for; empty once that has passed
    at: float
    entry: int


class Progress(Struct, omit_defaults=True):
    """How far the channel has followed the journal. Any server can go on from here."""

    entry: int = 0
    hash: str = ""
    parts: int = 0  # how many messages about the next entry are posted already
    last_round: str = ""  # a digest, so that ending a round again does not repeat its post
    pings: dict[int, Ping] = {}  # by seat
    posted: list[Posted] = []
    claim: str = ""  # of the server that is posting just now
    not_before: float = 0
    failures: int = 0
    trouble: str = ""
    stopped: bool = False  # until the host tests the channel, or gives another address


def channels(store: Store) -> dict[str, Channel]:
    """By campaign."""
    return {
        name.removeprefix(_CHANNEL): msgspec.json.decode(value, type=Channel)
        for name, value in store.settings().items()
        if name.startswith(_CHANNEL) and value
    }


def channel_at(url: str, posts: Iterable[str] = KINDS) -> Channel:
    kinds = {choose(kind.strip(), KINDS, "kind of post", field="posts") for kind in posts}
    if not kinds:
        raise Unusable("No kind of post is chosen.", hint="choose turns, rounds or recaps")
    return Channel(_checked(url), tuple(kind for kind in KINDS if kind in kinds))


def set_channel(store: Store, campaign: Campaign, channel: Channel) -> None:
    """A new address starts from now. The same one keeps its place."""
    old = channels(store).get(campaign.id)
    if old is None or old.url != channel.url:
        last = campaign.entry(len(campaign))
        keep_progress(store, campaign.id, Progress(last.seq, last.hash))
    else:
        resume(store, campaign.id)
    store.keep_setting("", _CHANNEL + campaign.id, msgspec.json.encode(channel).decode())


def unset_channel(store: Store, campaign_id: str) -> None:
    store.keep_setting("", _CHANNEL + campaign_id, "")


def _checked(given: str) -> str:
    url = given.strip().strip("<>")
    if len(url) > 2000 or not re.fullmatch(
        r"https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?(?:/[!-~]*)?", url, re.ASCII
    ):
        raise Unusable("That is not a webhook's address.", hint="paste all of it, from https:// on")
    if re.match(
        r"https?://[\w.]*(discord\.(com/(channels|invite)|gg)|slack\.com/(archives|client))/", url
    ):
        raise Unusable(
            "That is a link to a channel, and not a webhook.",
            hint="make a webhook in the channel's settings, under Integrations, and copy its address",
        )
    return url


def progress_of(store: Store, campaign_id: str) -> tuple[Progress, str]:
    """With its stored text, which `keep_progress` can be told to expect."""
    text = store.settings(campaign_id).get(_PROGRESS, "{}")
    return msgspec.json.decode(text, type=Progress), text


def keep_progress(
    store: Store, campaign_id: str, progress: Progress, if_was: str | None = None
) -> str | None:
    """Gives the stored text; or None, if another server has changed it."""
    text = msgspec.json.encode(progress).decode()
    store.keep_setting(campaign_id, _PROGRESS, text, if_was)
    return text if progress_of(store, campaign_id)[1] == text else None


def resume(store: Store, campaign_id: str) -> None:
    progress, text = progress_of(store, campaign_id)
    if progress.trouble and not progress.claim:
        progress.trouble, progress.stopped, progress.failures, progress.not_before = "", False, 0, 0
        keep_progress(store, campaign_id, progress, text)


def mentions(store: Store, campaign: Campaign) -> dict[int, str]:
    """Each seat's id in the chat service."""
    kept = store.settings(campaign.id)
    return {
        seat.id: found for seat in campaign.seats() if (found := kept.get(_mention(campaign, seat)))
    }


def set_mention(store: Store, campaign: Campaign, seat: Seat, given: str) -> str:
    """An empty id ends the mention."""
    found = re.fullmatch(r"(?:<@!?)?([0-9]{1,25}|[UW][A-Z0-9]{2,20})>?|", given.strip())
    if not found:
        raise Unusable(
            "That is not a user's id. A name will not do.",
            hint="in Discord, switch on Developer Mode, and choose Copy User ID on your profile; "
            "in Slack, choose Copy member ID",
        )
    store.keep_setting(campaign.id, _mention(campaign, seat), found[1] or "")
    return found[1] or ""


def _mention(campaign: Campaign, seat: Seat) -> str:
    """After a restore, another seat may have the same number."""
    return f"mention {seat.id} {mark_of(campaign.entry(seat.id))}"
