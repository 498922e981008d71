"""The Forecast panel of the GM's Cast screen: its form, and the routes that it talks to."""

import asyncio
from hashlib import blake2s
from typing import Any, NamedTuple

import msgspec
from litestar import Response, get, post

from journal import Campaign, Forbidden, Status, Unusable
from journal.simulation import forecasting
from journal.simulation.systems import Forecaster, simulation_of
from journal.simulation.trials import Question
from service.access import AnyRequest, SeatHolder
from service.api.replies import Seated, body_of
from service.forms.form_context import FormContext
from service.forms.models import Choice, Field, Form
from service.live.forecasts import Forecasts
from service.rendering import render
from service.screens.screen_context import ScreenContext


class Panel(NamedTuple):
    form: Form | None
    why_not: str = ""


class Asked(msgspec.Struct):
    """The form's values."""

    fighters: list[str] = []
    workers: list[str] = []
    task: list[str] = []
    using: list[str] = []
    compare: list[str] = []


def panel(context: ScreenContext) -> Panel:
    _, forecaster, why_not = simulation_of(context.campaign.system)
    if forecaster is None:
        return Panel(None, why_not)
    if context.status.in_round:
        return Panel(None, "A forecast is made between rounds. Finish this round first.")
    if not forecaster.entrants(context.status):
        return Panel(None, "Add heroes and foes, and see the odds of their fight here.")
    # What was ticked is kept under the form's id, so it must not outlast a change of the cast.
    cast = blake2s(repr(forecaster.entrants(context.status)).encode(), digest_size=4).hexdigest()
    return Panel(
        context.form(
            f"forecast-form-{cast}", lambda form_context: _form(context, forecaster, form_context)
        )
    )


def _form(
    context: ScreenContext, forecaster: Forecaster[Status], form_context: FormContext[Status]
) -> Form:
    status, fields = form_context.status, []
    entrants, tasks = forecaster.entrants(status), forecaster.open_tasks(status)
    if tasks:
        kinds = [Choice("", "A fight"), *(Choice(name, name) for name in tasks)]
        fields.append(Field("select", "task", "What to forecast", kinds))
    for_task = form_context.one("task") in tasks
    able = [one for one in entrants if not (for_task and one.group)]
    fields.append(
        Field(
            "many",
            "workers" if for_task else "fighters",
            "Who works on it" if for_task else "Who fights",
            [Choice(one.name, one.name, "foe" * one.foe) for one in able],
            default=[one.name for one in able if one.present and not (for_task and one.foe)],
        )
    )
    if for_task:
        abilities = [Choice(name, name.title()) for name in forecaster.ABILITIES]
        fields.append(Field("many", "using", "Abilities that can be used", abilities))
    others = [
        Choice(f"{option.name}={value}", label)
        for option in context.campaign.options()
        for value, label in option.labels.items()
        if value != status.options[option.name] and option.name not in forecaster.IDLE_OPTIONS
    ]
    choices = [Choice("", "Nothing"), *others]
    fields.append(Field("select", "compare", "Compare with another way to play", choices))
    return Form("Forecast", fields, live=bool(tasks))


def _forecasts(request: AnyRequest) -> Forecasts:
    forecasts: Forecasts = request.app.state.forecasts
    return forecasts


def _receipt(campaign: Campaign) -> str:
    if not campaign.viewer.gm:
        raise Forbidden("Only the GM can ask for a forecast.", hint="ask the GM")
    return campaign.receipt()


async def _shown(request: AnyRequest, holder: SeatHolder) -> Response[Any]:
    receipt, job = await holder.read(_receipt), _forecasts(request).latest(holder.campaign)
    running = bool(job and job.running)
    html = render("forecast.html", job=job, running=running, stale=job and job.receipt != receipt)
    return Response({"running": running, "html": html})


@get("/forecast")
async def latest(request: AnyRequest, holder: Seated) -> Response[Any]:
    return await _shown(request, holder)


@post("/forecast", status_code=200)
async def start(request: AnyRequest, holder: Seated) -> Response[Any]:
    try:
        asked = msgspec.convert(await body_of(request), Asked)
    except msgspec.ValidationError:
        raise Unusable("The page sent something that cannot be read.", hint="reload it") from None

    def prepare(campaign: Campaign) -> tuple[forecasting.Prepared, str]:
        receipt, task = _receipt(campaign), "".join(asked.task[:1])[:400] or None
        names = asked.workers if task else asked.fighters
        if not names:
            raise Unusable("Choose who takes part.", field="workers" if task else "fighters")
        question = Question(_bounded(names), task, _bounded(asked.using) if task else ())
        rules = dict(typed.partition("=")[::2] for typed in _bounded(asked.compare[:1]) if typed)
        return forecasting.prepare(campaign, question, rules=rules), receipt

    _forecasts(request).start(holder.campaign, *await holder.read(prepare, long=True))
    return await _shown(request, holder)


def _bounded(words: list[str]) -> tuple[str, ...]:
    return tuple(word[:400] for word in words[:500])


@post("/forecast/stop", status_code=200)
async def stop(request: AnyRequest, holder: Seated) -> Response[Any]:
    await holder.read(_receipt)
    if job := _forecasts(request).latest(holder.campaign):
        job.stopping.set()
        await asyncio.to_thread(job.thread.join, 5)
    return await _shown(request, holder)
