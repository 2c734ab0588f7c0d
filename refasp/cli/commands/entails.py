"""refasp entails"""

from argparse import ArgumentParser, Namespace

from refasp.api.reasoning import MODES, Entailment, entails
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import text, whole_number
from refasp.cli.render.claims import STATUSES, facts
from refasp.cli.render.terminal import Status, say, say_json, tell

EXAMPLE = "entails 'on(a(red & cube))' 'on(a(red))'"

_KEYWORDS = ("mode", "single_valued", "given", "max_objects", "countermodel", "to", "search_limit")
# What a yes says, by the mode and by whether it is of both ways.
_CLAIMS = {
    ("values", False): "the first entails the second in {}",
    ("values", True): "they have the same value in {}",
    ("strawson", False): "the first entails the second in {}, if both are felicitous",
    ("strawson", True): "they have the same value in {}, if both are felicitous",
    ("strict", False): "the first entails the second in {}, and its felicity too",
    ("strict", True): "they have the same felicity in {}, and if felicitous the same value",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", type=text, help="a form, in any notation")
    parser.add_argument("second", metavar="B", type=text, help="another of the same type")
    parser.add_argument(
        "--mode",
        choices=MODES,
        default="values",
        help="ignore felicity (the default), suppose it of both forms, or make it carry over",
    )
    parser.add_argument("--in", dest="domain", metavar="DOMAIN", help="default: in every scene")
    options.add_logic(parser)
    options.add_single_valued(parser)
    parser.add_argument(
        "--given",
        metavar="FILE",
        help="assumptions: a closed formula, A <= B or A == B on each line",
    )
    parser.add_argument(
        "--max-objects",
        metavar="N",
        type=whole_number(1),
        help="seek a countermodel of each size up to this, however long it takes, and no further",
    )
    parser.add_argument("--countermodel", metavar="OUT.lp", help="write it here, if there is one")
    parser.add_argument("--to", choices=["smtlib"], help="print the obligation, for another solver")
    domain_options.add_domain_options(parser)
    options.add_search_limit(parser)
    options.add_format(parser)


def run(arguments: Namespace, both_ways: bool = False) -> Status:
    result = entails(
        arguments.first,
        arguments.second,
        both_ways=both_ways,
        logic=options.logic(arguments),
        domain=domain_options.domain(arguments, require_target=False) if arguments.domain else None,
        notation=arguments.format,
        **{name: getattr(arguments, name) for name in _KEYWORDS},
    )
    scene = facts(result.countermodel)
    lines = _lines(result, _CLAIMS[arguments.mode, both_ways].format(_scope(arguments)))
    if result.smtlib:
        say(result.smtlib.rstrip())
        tell("\n".join(lines))
    elif arguments.format == "json":
        keys = {name: getattr(result, name) for name in ("proof", "reason", "felicity")}
        say_json({"holds": result.holds, "countermodel": scene, **keys})
        if result.holds is None:
            tell(lines[0])
    else:
        say(*lines, *([scene.rstrip()] if scene else []))
    return STATUSES[result.holds]


def _lines(result: Entailment, claim: str) -> list[str]:
    if not result.holds:
        return [f"{'unknown' if result.holds is None else 'no'}: {result.reason}"]
    lines = [f"yes: {claim} ({result.reason})"]
    if result.felicity:
        lines.append(
            f"this is about values, and they differ in felicity: in some scene {result.felicity}; "
            "--mode strict shows it"
        )
    return lines


def _scope(arguments: Namespace) -> str:
    scope = "every single-valued scene" if arguments.single_valued else "every scene"
    if arguments.domain:
        scope = "each scene of this domain" if arguments.given else "this domain"
    return f"{scope} that meets the assumptions" if arguments.given else scope
