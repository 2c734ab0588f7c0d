"""refasp fit"""

from argparse import ArgumentParser, Namespace
from functools import partial

from refasp.api.fits import BestFits, Fit, ValidatedFit, best_fits
from refasp.api.value_writer import ValueWriter
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import whole_number
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status, flush, say, say_json, tell
from refasp.support.errors import InputError
from refasp.support.quantities import plural

EXAMPLE = "fit kitchen --logic alc"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_bound(parser, required=False)
    parser.add_argument("--wrong", action="store_true", help="name what each form gets wrong")
    parser.add_argument("--plot", metavar="FILE", help="draw the front: .png, .svg or .pdf")
    parser.add_argument("--folds", metavar="K", type=whole_number(2), help="cross-validate")
    options.add_seed(parser)
    options.add_workers(parser)
    options.add_logic(parser)
    options.add_without(parser)
    options.add_search_limit(parser)
    options.add_format(parser)


def run(arguments: Namespace) -> Status:
    if arguments.wrong and arguments.folds:
        raise InputError("--wrong is about the lines of one front", "leave out --wrong or --folds")
    domain, logic = domain_options.domain(arguments), options.logic(arguments)
    display = Display(arguments.format, domain, logic=logic)
    points = ValueWriter(domain, domain.target_arity) if arguments.wrong else None
    found = best_fits(
        domain,
        arguments.bound,
        without=options.without(arguments),
        logic=logic,
        search_limit=arguments.search_limit,
        plot=arguments.plot,
        on_fit=partial(_print_fit, display, points),
        folds=arguments.folds,
        seed=arguments.seed,
        jobs=arguments.jobs,
        scheduler=arguments.scheduler,
    )
    if isinstance(found, ValidatedFit):
        return _print_validation(found, display.is_json)
    for each in found:
        if not each.optimal:
            _print_fit(display, points, each)
    tell(_summary(found, arguments.bound))
    return Status.UNKNOWN if found.stopped else Status.YES if found.fits else Status.NO


def _print_fit(display: Display, points: ValueWriter | None, fit: Fit) -> None:
    comment = f"complexity {fit.complexity}, {plural(fit.errors, 'error')}"
    comment += "" if fit.optimal else ", not proved optimal"
    keys = {x: getattr(fit, x) for x in ("errors", "false_positives", "false_negatives", "optimal")}
    if points:
        wrong = {"included": fit.wrongly_included, "excluded": fit.wrongly_excluded}
        comment += "".join(f"; wrongly {x} {points.braces(y)}" for x, y in wrong.items() if y)
        keys |= {f"wrongly_{name}": points.in_order(each) for name, each in wrong.items()}
    display.print(fit.form, comment, **keys)
    flush()


def _summary(found: BestFits, bound: int | None) -> str:
    forced = f"; the classes force {plural(found.floor, 'error')}" if found.floor else ""
    if found.stopped:
        return f"the front is proved up to complexity {found.proved}{forced}; {found.stopped}"
    if found.fits and found.fits[-1].errors == found.floor:
        return f"the front is complete{forced}"
    extent = f"up to complexity {bound}" if found.proved == bound else "of any complexity"
    if not found.fits:
        return f"there is no felicitous form {extent}"
    return f"no form {extent} makes fewer than {plural(found.fits[-1].errors, 'error')}{forced}"


def _print_validation(found: ValidatedFit, is_json: bool) -> Status:
    if is_json:
        say_json({"accuracy": found.accuracy, "f1": found.f1, "complexity": found.complexity})
    else:
        f1 = "undefined" if found.f1 is None else f"{found.f1:.3f}"
        say(f"accuracy {found.accuracy:.3f}, F1 {f1}, complexity {found.complexity:.1f}")
    stopped = sum(each.stopped is not None for each in found.folds)
    note = f"; {plural(stopped, 'fold')} chose before the work was done: {found.stopped}"
    tell(f"means over {plural(len(found.folds), 'fold')}{note if stopped else ''}")
    return Status.UNKNOWN if stopped else Status.YES
