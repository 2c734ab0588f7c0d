"""refasp parse"""

from argparse import ArgumentParser, Namespace

from refasp.api.language import EnglishParse, EnglishReading, Listener
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options import parser as parser_options
from refasp.cli.options.values import text
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.terminal import Status, answer, say, say_json, tell
from refasp.support.errors import InputError, Place
from refasp.support.names import braces, natural_key

EXAMPLE = "parse toys 'everything but the red cubes'"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    parser.add_argument("sentence", metavar="SENTENCE", nargs="?", type=text)
    parser.add_argument("--sentences", metavar="FILE", help="a sentence on each line; - for stdin")
    parser.add_argument(
        "--referring", action="store_true", help="keep only the readings that refer to the target"
    )
    options.add_logic(parser)
    parser_options.add_model(parser)
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    if (arguments.sentence is None) == (arguments.sentences is None):
        raise InputError("parse takes either a SENTENCE or --sentences FILE", "give exactly one")
    check_one_stdin(arguments, [arguments.domain])
    listener = Listener(
        domain_options.domain(arguments, require_target=arguments.referring),
        logic=arguments.logic,
        referring=arguments.referring,
        lexicons=arguments.lexicon,
        model=arguments.model,
    )
    display = Display(arguments.format, listener.domain, arguments.inflect, listener.logic)
    if arguments.sentences is None:
        return _print_readings(listener.parse(arguments.sentence), display)
    lines = listener.parse_lines(arguments.sentences)
    return max([_print_line(*each, display) for each in lines], default=Status.YES)


def _print_readings(result: EnglishParse, display: Display) -> Status:
    if display.is_json:
        say_json(_record(result, display))
    else:
        for reading in result.readings:
            display.print(reading.form, _comment(reading, result))
    if result.best and not result.best.agrees:
        tell("note: the number of a noun does not agree with the scene")
    if result.ambiguities:
        tell("note: the sentence has readings with different values")
    if result.failure:
        tell(f"no parse: {result.failure}")
    return answer(bool(result))


def _print_line(place: Place, result: EnglishParse, display: Display) -> Status:
    """Always one line: the best reading, a comment, or a blank."""
    is_fault = bool(result.failure and result.text.strip())
    if is_fault:
        tell(f"{place}: no parse: {result.failure}")
    for ambiguity in result.ambiguities:
        tell(f"{place}: note: {ambiguity}")
    if display.is_json:
        say_json(_record(result, display))
    elif result.readings:
        best, *others = result.readings
        more = f"; {len(others)} more" if others else ""
        display.print(best.form, _comment(best, result) + more)
    else:
        say(f"# no parse: {result.failure}" if is_fault else "")
    return answer(not is_fault)


def _comment(reading: EnglishReading, result: EnglishParse) -> str:
    parts = [braces(reading.value)]
    if reading.refers:
        parts.append("refers")
    if not reading.felicitous:
        parts.append("infelicitous")
    if len(result.readings) > 1:
        parts.append(f"p = {reading.probability:.2f}")
    return "; ".join([*parts, *reading.guesses])


def _record(result: EnglishParse, display: Display) -> dict[str, object]:
    readings = [_reading(each, display) for each in result.readings]
    best = readings[0] if readings else {}
    return {
        "text": result.text,
        **{key: best.get(key) for key in ("form", "tree", "complexity", "value")},
        "readings": readings,
        "ambiguous": bool(result.ambiguities),
        "unknown": result.unknown,
        **({"error": result.failure} if result.failure else {}),
    }


def _reading(reading: EnglishReading, display: Display) -> dict[str, object]:
    return display.record(display.inflected(reading.form)) | {
        "value": sorted(reading.value, key=natural_key),
        "felicitous": reading.felicitous,
        "agrees": reading.agrees,
        "refers": reading.refers,
        "probability": round(reading.probability, 4),
        "guesses": reading.guesses,
    }
