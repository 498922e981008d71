"""What to read out before play starts."""

from journal import Campaign
from projections import links
from projections.notebook.threads import described
from projections.recaps.compose import recap
from projections.recaps.message import Draft, Offer, fitted
from projections.recaps.model import Previously
from projections.recaps.readers import view_for


def previously(
    campaign: Campaign, *, since: int | None = None, secrets: bool = False, public: bool = False
) -> Previously:
    """The last session, or all from `since` on, in one message. It is safe to post unless `secrets`."""
    view = view_for(campaign, secrets=secrets, public=public or not secrets)
    with view.trial():
        told = recap(view, since=since, secrets=secrets)
        drafts = []
        for chapter in told.chapters:
            lines = [passage.text for scene in chapter.scenes for passage in scene.passages][-6:]
            drafts.append(Draft(chapter.heading, [Offer(6 - n, t) for n, t in enumerate(lines)]))
        threads = view.notebook().open_threads
        texts = [links.readable(described(view, thread).text) for thread in threads[-6:]]
        drafts.append(
            Draft("Open threads", [Offer(*each) for each in enumerate(texts)], len(threads))
        )
        drafts.append(Draft("Where we stand", [Offer(*each) for each in enumerate(told.standing)]))
        return fitted(f"Previously on {view.name}", told.audience, drafts)
