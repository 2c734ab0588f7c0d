"""refasp select"""

from argparse import ArgumentParser, Namespace
from typing import Any

from refasp.api.selection import ALGORITHMS, GraphEdge, Selection, SelectionJob
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options import selection as selection_options
from refasp.cli.options.values import text
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.terminal import Status, answer, report, say, say_json, tell
from refasp.support import files
from refasp.support.names import braces, natural_key, printable, quoted, shown

EXAMPLE = "select furniture --algorithm incremental --order type,size,colour"

_KEYWORDS = (
    *("algorithm", "model", "logic", "speaker", "scene_graph", "description_graph", "search_limit"),
    *("order", "costs", "longest_first", "language", "speaker_blind"),
)


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domains(parser)
    parser.add_argument("--algorithm", metavar="NAME", help=", ".join(ALGORITHMS))
    parser.add_argument("--model", metavar="FILE", help="a model that `refasp train` wrote")
    group = parser.add_argument_group("for some algorithms")
    selection_options.add_options(group)
    group.add_argument("--speaker", metavar="NAME", type=text, help="learned: whom to imitate")
    parser.add_argument(
        "--logic",
        help="the logic of the form; for description-logic, its variant: alc (default) or el",
    )
    for option, what in (("--scene-graph", "scene"), ("--description-graph", "description")):
        parser.add_argument(option, metavar="OUT", help=f"write the {what} as .dot or .graphml")
    options.add_search_limit(parser)
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    check_one_stdin(arguments, arguments.domains)
    job = SelectionJob(**{key: getattr(arguments, key) for key in _KEYWORDS})
    number, outcomes = job.each(arguments.domains, **domain_options.keywords(arguments))
    statuses = []
    for name, domain, result in outcomes:
        if isinstance(result, Selection):
            assert domain
            display = Display(arguments.format, domain, arguments.inflect, job.logic)
            _print(result, name, display, is_named=number > 1, has_own_logic=bool(arguments.logic))
            statuses.append(_verdict(result, name))
        else:
            statuses.append(report(result))
    return max(statuses)


def _print(
    selection: Selection, name: str, display: Display, is_named: bool, has_own_logic: bool
) -> None:
    keys = _keys(selection, name)
    notes = [printable(name), *_notes(selection)] if is_named else _notes(selection)
    if selection.form:
        display.print(selection.form, "; ".join(notes), **keys)
    elif display.is_json:
        say_json(dict.fromkeys(("form", "tree", "complexity")) | keys)
    else:
        said = map(_edge, selection.edges) if selection.edges else map(_label, selection.properties)
        # Descriptions are put as forms of the default logic first, and another may say more.
        lack = "no form was found for this" if has_own_logic else "no form says this"
        say("# " + "; ".join([f"{lack}: {', '.join(said)}", *notes]))


def _keys(selection: Selection, name: str) -> dict[str, Any]:
    optional = {
        "cost": _number(selection.cost),
        "edges": selection.edges,
        "phrase": selection.phrase,
        "powers": None if selection.powers is None else dict(selection.powers),
    }
    return {
        "domain": name,
        "properties": selection.properties,
        "distinguishing": selection.is_distinguishing,
        "distractors": sorted(selection.distractors, key=natural_key),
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
    if selection.timed_out:
        notes.append("search cut short")
    return notes


def _edge(edge: GraphEdge) -> str:
    objects = [edge.source] if edge.is_property else [edge.source, edge.end]
    return f"{_label(edge.label)}({', '.join(map(shown, objects))})"


def _label(label: tuple[str, ...]) -> str:
    return ":".join(map(shown, label))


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
