"""The campaign's chat channel. These record no entry; a running server does the posting."""

from typing import Annotated

import typer

from cli import output
from cli.arguments import argument, option
from cli.context import Context, context_of
from cli.verb import Verbs
from journal import Refused
from journal.errors import NotFound
from journal.text import listed, pick
from projections.wording.lines import Line

verbs = Verbs("The group's chat", "chat")


def _holder(ctx: typer.Context) -> Context:
    context = context_of(ctx)
    context.require_gm("change or see the channel")
    return context


@verbs.runs("channel set")
def set_channel(
    ctx: typer.Context,
    url: Annotated[str, argument("URL", "A Discord or Slack webhook's address.")],
    posts: Annotated[
        str, option("--posts", "turns,rounds,recaps", "Which kinds; else all three.")
    ] = "turns,rounds,recaps",
) -> None:
    """Post turns, rounds and recaps to a chat channel, while a server runs."""
    from service.channel import settings

    channel, context = settings.channel_at(url, posts.replace(",", " ").split()), _holder(ctx)
    settings.set_channel(context.open(), context.whole, channel)
    show(ctx)
    if not context.options.json:
        output.say("`channel test` posts a greeting.")


@verbs.runs("channel unset")
def unset(ctx: typer.Context) -> None:
    """Stop posting, and forget the address."""
    from service.channel import settings

    context = _holder(ctx)
    settings.unset_channel(context.open(), context.whole.id)
    show(ctx)


@verbs.runs("channel show")
def show(ctx: typer.Context) -> None:
    """Say where the campaign posts, who is pinged, and what is wrong. The address stays secret."""
    from service.channel import settings

    context = _holder(ctx)
    store, campaign = context.open(), context.whole
    channel, ids = settings.channels(store).get(campaign.id), settings.mentions(store, campaign)
    mentions = {seat.name: ids[seat.id] for seat in campaign.seats() if seat.id in ids}
    trouble = channel and settings.progress_of(store, campaign.id)[0].trouble
    lines = [Line("This campaign has no channel. `channel set URL` gives it one.")]
    if channel:
        lines = [
            Line(
                f"It posts {listed(channel.posts)} to {channel.host}, in {channel.service}'s form."
            )
        ]
    lines += [Line(f"{name} is pinged as {id}.") for name, id in mentions.items()]
    lines += [Line(trouble, "bad")] if trouble else []
    answer = {
        "service": channel and channel.service.lower(),
        "host": channel and channel.host,
        "posts": channel.posts if channel else [],
        "mentions": mentions,
        "trouble": trouble or None,
    }
    context.answer(answer, lambda: output.say(*lines))


@verbs.runs("channel test")
def test(ctx: typer.Context) -> None:
    """Post a greeting. If that works, posts that had stopped go on."""
    import asyncio

    from service.channel import settings, webhooks

    context = _holder(ctx)
    store, campaign = context.open(), context.whole
    if (channel := settings.channels(store).get(campaign.id)) is None:
        raise NotFound("This campaign has no channel.", hint="`channel set URL` gives it one")
    if trouble := asyncio.run(webhooks.test(channel, campaign.name)):
        raise Refused(trouble, hint="check the address, and `channel set` it again")
    settings.resume(store, campaign.id)
    context.answer(
        {"posted": True}, lambda: output.say("It works. Look for the greeting in your channel.")
    )


@verbs.runs("channel mention")
def mention(
    ctx: typer.Context,
    seat: Annotated[str, argument("SEAT", "The person's name.")],
    id: Annotated[str, argument("ID", 'Their user id in Discord or Slack; "" for none.')],
) -> None:
    """Say who is pinged on a seat's turn."""
    from service.channel import settings

    context = _holder(ctx)
    seats = ((each.name, each) for each in context.whole.seats())
    settings.set_mention(
        context.open(), context.whole, pick(seat, seats, "seat", if_none="add one first"), id
    )
    show(ctx)
