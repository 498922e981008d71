"""Publishing the whole campaign."""

from typing import Annotated, Literal

import typer

import projections
from cli import output
from cli.arguments import argument, option
from cli.context import context_of
from cli.verb import Verbs
from journal.text import counted
from projections.wording.lines import Line

verbs = Verbs("Afterwards", "afterwards")


@verbs.runs("publish")
def publish(
    ctx: typer.Context,
    folder: Annotated[str, argument("FOLDER", "A new folder, or one to bring up to date.")],
    format: Annotated[
        Literal["html", "md"], option("--format", "html|md", "md makes an Obsidian vault.")
    ] = "html",
    secrets: Annotated[
        bool, option("--secrets", None, "With all that only the GM may see.")
    ] = False,
) -> None:
    """Write the campaign as a static site or a vault. It is safe to hand out unless --secrets."""
    context = context_of(ctx)
    store = context.caught_up()
    with output.progress("Publishing", every=1) as progress:
        done = projections.publish(
            store, context.campaign, folder, format=format, secrets=secrets, progress=progress
        )
    what = f"{counted(done.sessions, 'session')} and {counted(done.pages, 'page')}"
    removed = f" Removed {counted(done.removed, 'old file')}." * bool(done.removed)
    opening = f"{done.start} in a browser" if format == "html" else f"{done.folder} in Obsidian"
    lines = (
        Line(f"Published {what} in {done.folder}.{removed}"),
        Line("It holds the GM's secrets: do not hand it out.", "notice")
        if secrets
        else Line("It holds only what everyone saw, so it is safe to hand out."),
        Line(f"Open {opening}.", "sums"),
    )
    context.answer(done, lambda: output.say(*lines))
