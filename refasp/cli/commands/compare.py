"""refasp compare"""

from argparse import ArgumentParser, Namespace

from refasp.api.comparison import compare_form, compare_logics
from refasp.api.domains import Domain
from refasp.api.evaluation import value_json
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import text, whole_number
from refasp.cli.render import atlases
from refasp.cli.render.claims import STATUSES, fact_lines, facts, print_rows
from refasp.cli.render.tables import TABLE_FORMATS
from refasp.cli.render.terminal import Status, say, say_json, table, tell
from refasp.support.errors import InputError

EXAMPLE = "compare kitchen --logic genx --logic natural"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "domain",
        metavar="DOMAIN",
        nargs="?",
        help="with none, seek a smallest scene in which the logics read a form differently",
    )
    domain_options.add_domain_options(parser)
    parser.add_argument(
        "--logic",
        metavar="LOGIC",
        action="append",
        default=[],
        help="a logic file or a shipped name; give two, or one and --without",
    )
    options.add_without(parser)
    options.add_bound(parser, required=False)
    parser.add_argument("--objects", action="store_true", help="only the sets of one object")
    parser.add_argument(
        "--form", type=text, help="show the first node where the logics read this form differently"
    )
    parser.add_argument(
        "--top",
        metavar="K",
        type=whole_number(0),
        default=3,
        help="the sets to show of each kind; json and the tables have all (default: %(default)s)",
    )
    parser.add_argument(
        "--plot", metavar="FILE", help="draw one's complexities against the other's"
    )
    parser.add_argument(
        "--countermodel", metavar="OUT.lp", help="with no domain, write the scene here"
    )
    options.add_search_limit(parser)
    options.add_format(parser, atlases.FORMATS)


def run(arguments: Namespace) -> Status:
    if arguments.domain is None:
        return _find_difference(arguments)
    if arguments.countermodel:
        raise InputError("--countermodel is for a comparison with no domain", "leave out one")
    domain = domain_options.domain(arguments, require_target=False)
    if arguments.form is not None:
        return _compare_form(domain, arguments)
    found = compare_logics(
        domain,
        arguments.logic,
        max_complexity=arguments.bound,
        without=options.without(arguments),
        objects=arguments.objects,
        plot=arguments.plot,
        search_limit=arguments.search_limit,
    )
    forms = [atlases.writer(arguments.format, domain, each.logic) for each in found.atlases]
    atlases.print_comparison(found, arguments.format, forms, arguments.top)
    if arguments.format in ("json", *TABLE_FORMATS):
        for label, atlas in zip(found.labels, found.atlases, strict=True):
            tell(f"{label}: {atlases.extent(atlas)}")
    return Status.UNKNOWN if any(each.stopped for each in found.atlases) else Status.YES


def _compare_form(domain: Domain, arguments: Namespace) -> Status:
    if arguments.plot or arguments.objects:
        raise InputError("--form is about one form", "leave out --plot and --objects")
    without = options.without(arguments)
    found = compare_form(domain, arguments.form, arguments.logic, without=without)
    forms = atlases.writer(arguments.format, domain, found.logic)
    atlases.print_form_comparison(found, arguments.format, forms)
    return Status.YES


def _find_difference(arguments: Namespace) -> Status:
    from refasp.api.differences import find_difference

    if arguments.plot or arguments.objects or arguments.without:
        raise InputError("--plot, --objects and --without need a domain", "give one")
    found = find_difference(
        arguments.logic,
        form=arguments.form,
        max_complexity=arguments.bound,
        countermodel=arguments.countermodel,
        search_limit=arguments.search_limit,
    )
    scene, form = found.scene, found.form
    summary = f"unknown: {found.reason}" if found.differ is None else found.reason
    if arguments.format == "json":
        values = scene and [value_json(each, scene, found.arity) for each in found.values or ()]
        verdict = {"differ": found.differ, "form": form and str(form), "tree": form and form.tree}
        readings = {"scene": facts(scene), "values": values, "felicitous": found.felicitous}
        say_json({**verdict, **readings, "reason": found.reason})
    elif arguments.format in TABLE_FORMATS:
        print_rows(["logic", "felicity", "value"], found.readings(), arguments.format)
        tell(f"{summary}\n{facts(scene) or ''}".rstrip())
    else:
        rows = (f"  {line}" for line in table(found.readings(), "<"))
        say(summary, *rows, *fact_lines(scene))
    # As with diff, a difference is status 1.
    return STATUSES[None if found.differ is None else not found.differ]
