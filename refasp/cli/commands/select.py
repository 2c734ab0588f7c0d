"""refasp select"""

from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options import selection as selection_options
from refasp.cli.options.deadline import deadline
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.terminal import Status, answer, report, say, say_json, tell
from refasp.domain.datasets.trials import Situation
from refasp.domain.scene import Domain, sorted_names
from refasp.selection import algorithms, graph_export
from refasp.selection.algorithms import ALGORITHMS
from refasp.selection.description import Edge, Selection
from refasp.selection.options import check_names, settings_of
from refasp.selection.selector import Selector, Settings
from refasp.selection.situations import Situations
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError, suggestion
from refasp.support.names import braces, printable, quoted, shown

EXAMPLE = "select furniture --algorithm incremental --order type,size,colour"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domains(parser)
    parser.add_argument("--algorithm", metavar="NAME", help=", ".join(ALGORITHMS))
    parser.add_argument("--model", metavar="FILE", help="a model that `refasp train` wrote")
    group = parser.add_argument_group("for some algorithms")
    selection_options.add_options(group)
    group.add_argument("--logic", choices=("alc", "el"), help="description-logic (default: alc)")
    for option, what in (("--scene-graph", "scene"), ("--description-graph", "description")):
        parser.add_argument(option, metavar="OUT", help=f"write the {what} as .dot or .graphml")
    options.add_search_limit(parser)
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    check_one_stdin(arguments, arguments.domains)
    algorithm, settings, selector = _selector(arguments)
    situations = Situations(domain_options.target(arguments), domain_options.budget(arguments))
    names, statuses, domains = [], [], []
    for source in arguments.domains:
        try:
            names += situations.names(source)
        except RefaspError as error:
            statuses.append(report(error))
    _check_exports(arguments, selector, len(names))
    for name in names:
        try:
            situation = situations.load(name)
            domains.append(situation.domain)
            algorithms.check_number(algorithm, situation.domain)
            selection = _select(selector, situation)
            _print(selection, name, situation.domain, arguments, is_named=len(names) > 1)
            statuses.append(_verdict(selection, name))
            _export(selection, situation.domain, arguments)
        except RefaspError as error:
            error.place = error.place or Place(files.display_name(name))
            statuses.append(report(error))
    if domains:
        check_names(settings, domains)
    return max(statuses)


def _selector(arguments: Namespace) -> tuple[str, Settings, Selector]:
    """The algorithm's name, the options that the user gave, and the selector."""
    name, choices = arguments.algorithm, f"choose from {', '.join(ALGORITHMS)}"
    if name is None and arguments.model is None:
        raise InputError("select needs --algorithm or --model", choices)
    if name is not None and name not in ALGORITHMS:
        raise InputError(f"there is no algorithm {name!r}", suggestion(name, ALGORITHMS, choices))
    model = None if arguments.model is None else algorithms.read_model(arguments.model)
    if model and name not in (None, model.algorithm):
        cause = f"this model is for {model.algorithm}, not {name}"
        raise InputError(cause, "leave --algorithm out", Place(arguments.model))
    name = model.algorithm if model else name
    given = settings_of(vars(arguments), arguments.logic, [name])
    settings = given._replace(search_limit=arguments.search_limit)
    if model:
        return name, given, algorithms.trained(model, arguments.model, settings)
    return name, given, algorithms.untrained(name, settings)


def _select(selector: Selector, situation: Situation) -> Selection:
    with nullcontext() if selector.searches_graphs else deadline(selector.settings.search_limit):
        return selector.select(situation)


def _print(
    selection: Selection, name: str, domain: Domain, arguments: Namespace, is_named: bool
) -> None:
    display, keys = Display(arguments.format, domain, arguments.inflect), _keys(selection, name)
    notes = [printable(name)] * is_named + _notes(selection)
    if selection.form:
        display.print(selection.form, "; ".join(notes), **keys)
    elif display.is_json:
        say_json(dict.fromkeys(("form", "tree", "complexity")) | keys)
    else:
        edges = ", ".join(map(_edge, selection.edges or ()))
        say("# " + "; ".join([f"no form says this: {edges}", *notes]))


def _keys(selection: Selection, name: str) -> dict[str, Any]:
    optional = {
        "cost": _number(selection.cost),
        "edges": selection.edges,
        "phrase": selection.phrase,
        "powers": selection.powers,
    }
    return {
        "domain": name,
        "properties": selection.properties,
        "distinguishing": selection.is_distinguishing,
        "distractors": sorted_names(selection.distractors),
        "timed_out": selection.timed_out,
    } | {key: value for key, value in optional.items() if value is not None}


def _number(cost: float | None) -> float | None:
    return cost if cost is None or cost % 1 else int(cost)


def _notes(selection: Selection) -> list[str]:
    notes = [quoted(selection.phrase)] if selection.phrase else []
    if selection.cost is not None:
        notes.append(f"cost {selection.cost:g}")
    if selection.distractors:
        notes.append(f"also fits {braces(selection.distractors)}")
    return notes + ["search cut short"] * selection.timed_out


def _edge(edge: Edge) -> str:
    objects = [edge.source] if edge.is_property else [edge.source, edge.end]
    return f"{':'.join(map(shown, edge.label))}({', '.join(map(shown, objects))})"


def _verdict(selection: Selection, name: str) -> Status:
    place = files.display_name(name)
    if selection.timed_out:
        doubt = "rule out all that can be" if selection.distractors else "be the cheapest"
        cause = f"the search stopped at its time limit, so this description may not {doubt}"
        tell(f"{place}: {cause}; raise --search-limit")
        return Status.UNKNOWN
    if selection.distractors:
        left = braces(selection.distractors)
        tell(f"{place}: the target is not singled out: this algorithm's best also fits {left}")
    return answer(selection.is_distinguishing)


def _check_exports(arguments: Namespace, selector: Selector, domains: int) -> None:
    for path in (arguments.scene_graph, arguments.description_graph):
        if path is None:
            continue
        if domains > 1:
            raise InputError("a graph file is for one domain", "select for one at a time")
        if not selector.searches_graphs:
            raise InputError("this algorithm builds no graph", "use graph, word or learned")
        if Path(path).suffix.lower() not in graph_export.FORMATS:
            remedy = f"end it in {' or '.join(graph_export.FORMATS)}"
            raise InputError("the name says no graph format", remedy, Place(path))


def _export(selection: Selection, domain: Domain, arguments: Namespace) -> None:
    if arguments.scene_graph:
        graph_export.write(arguments.scene_graph, domain)
    if arguments.description_graph:
        graph_export.write(arguments.description_graph, domain, selection.edges)
