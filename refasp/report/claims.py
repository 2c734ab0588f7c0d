"""Claims by logics as one HTML page, on which a failure opens as a drawn scene."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from refasp.core.domain.scene import Domain, Point
from refasp.core.logic.forms import FormInLogic, plain
from refasp.core.notation.printers import printer
from refasp.questions.explanation.reasons import infelicities
from refasp.questions.explanation.traces import Tracer
from refasp.readings.evaluator.evaluation import Trace
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.report import drawing
from refasp.report.diagram import Diagram
from refasp.report.rendering import render
from refasp.support import jobs
from refasp.support.errors import InputError, LimitError

_MOST_DRAWN = 40
# With the scenes of more claims than this, a page would no longer open at once.
_MOST_EXHIBITED = 300
# The room for a diagram on a phone, in pixels.
_WIDTH = 270
_SECONDS_FOR_A_FORM = 5.0


class Outcome(NamedTuple):
    """What one logic makes of a claim, which it reads as the `forms`.

    The `scene` is a countermodel, or the domain in which a judgement is wrong. An inclusion fails
    there at the `witness`, unless it fails in felicity.
    """

    logic: str
    holds: bool | None
    reason: str
    forms: Sequence[FormInLogic]
    scene: Domain | None
    is_countermodel: bool
    witness: Point | None


class ClaimRow(NamedTuple):
    """`scope` has the `in` and `assume` lines that govern the claim."""

    file: str
    line: int
    text: str
    scope: Sequence[str]
    outcomes: Sequence[Outcome]


class Reading(NamedTuple):
    """A form in a scene. `trace` is None if there was no time to evaluate it."""

    text: str
    trace: Trace | None = None
    infelicities: tuple[str, ...] = ()


class Exhibit(NamedTuple):
    """The scene of some `outcomes`, and each way of reading the claim there, with its logics."""

    scene: Domain
    outcomes: list[Outcome]
    diagrams: list[Diagram]
    readings: dict[tuple[Reading, ...], list[str]]


def page(rows: Sequence[ClaimRow], command: str) -> str:
    with_scenes = [n for n, row in enumerate(rows) if any(each.scene for each in row.outcomes)]
    return render(
        "claims.html",
        rows=rows,
        command=command,
        files=[os.path.basename(each) for each in dict.fromkeys(row.file for row in rows)],
        logics=[each.logic for each in rows[0].outcomes],
        reasons=_reasons,
        exhibits=_exhibits,
        undrawn_from=with_scenes[_MOST_EXHIBITED] if with_scenes[_MOST_EXHIBITED:] else len(rows),
        style=render("page.css") + render("claims.css"),
    )


def _reasons(row: ClaimRow) -> dict[tuple[bool | None, str], list[str]]:
    """The logics that have each verdict for each reason."""
    reasons: dict[tuple[bool | None, str], list[str]] = {}
    for each in row.outcomes:
        reasons.setdefault((each.holds, each.reason), []).append(each.logic)
    return reasons


def _exhibits(row: ClaimRow) -> Iterator[Exhibit]:
    """Logics that fail in the same scene share its picture."""
    waiting = [each for each in row.outcomes if each.scene]
    while waiting:
        scene = waiting[0].scene
        assert scene is not None
        sharing = [each for each in waiting if each.scene == scene]
        waiting = [each for each in waiting if each.scene != scene]
        star = "★ witness" if sharing[0].witness is not None else "★ target"
        is_drawn = len(scene.objects) <= _MOST_DRAWN
        diagrams = drawing.diagrams(scene, _WIDTH, star) if is_drawn else []
        readings: dict[tuple[Reading, ...], list[str]] = {}
        for outcome in sorted(row.outcomes, key=lambda each: each.scene != scene):
            # Another logic's forms may name an object or a level that this scene lacks.
            with suppress(InputError):
                if own := tuple(_reading(form, scene) for form in outcome.forms):
                    readings.setdefault(own, []).append(outcome.logic)
        yield Exhibit(scene, sharing, diagrams, readings)


def _reading(form: FormInLogic, scene: Domain) -> Reading:
    try:
        return jobs.call(partial(_evaluated, form, scene), _SECONDS_FOR_A_FORM, in_process=True)
    except LimitError:
        return Reading(str(form))


def _evaluated(form: FormInLogic, scene: Domain) -> Reading:
    evaluator, show = Evaluator(scene, form.logic), printer("text", form.domain, form.logic).show
    faults = tuple(each.text for each in infelicities(plain(form), evaluator, show))
    return Reading(show(plain(form)), Tracer(evaluator).trace(plain(form)), faults)
