"""Where an entry is, in the words that a table uses: session, scene and round."""

from msgspec import Struct

from journal import Campaign
from journal.log import history
from journal.meta.state import Dispute
from journal.rules.shared.events import SceneStarted
from projections.wording import links


class Position(Struct, frozen=True):
    entry: int
    session: int
    scene: int  # 0 before the first
    scene_title: str | None
    round: int  # the latest that was opened in the scene; 0 before the first

    def __str__(self) -> str:
        parts = [f"session {self.session}"]
        parts += [f"scene “{self.scene_title}”"] if self.scene_title else []
        return ", ".join(parts + [f"round {self.round}"] * bool(self.round))


def position_of(campaign: Campaign, seq: int) -> Position:
    """Of an entry of play; for any other, of the play that had been reached."""
    header = campaign.header(campaign.header(seq).head)
    opening = campaign.entry(header.scene).events if header.scene else ()
    scene = next((event for event in opening if isinstance(event, SceneStarted)), SceneStarted(0))
    title = scene.title and links.plain(scene.title)
    return Position(seq, filed_session(campaign, seq), scene.number, title, header.round)


def position_of_dispute(campaign: Campaign, dispute: Dispute) -> Position:
    """A dispute follows its entry through amendments."""
    return position_of(campaign, campaign.stand_in(dispute.entry) or dispute.entry)


def filed_session(campaign: Campaign, seq: int) -> int:
    return history.filed_session(campaign.header, campaign.header(seq))


def session_of(campaign: Campaign, seq: int) -> int:
    """The session to look an entry up under. What follows the last one counts with that one."""
    return min(filed_session(campaign, seq), campaign.header().session)


def first_form(campaign: Campaign, seq: int) -> int:
    """The number that an entry had before any amendment."""
    return history.original(campaign.header, campaign.header(seq)).seq
