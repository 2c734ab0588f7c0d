"""refasp parse"""

from argparse import ArgumentParser, Namespace

from refasp.api.evaluation import value_json, value_text
from refasp.api.language import EnglishParse, EnglishReading, Listener
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options import parser as parser_options
from refasp.cli.options.values import text
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.terminal import Status, answer, say, say_json, tell
from refasp.support.errors import InputError, Place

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
    printer = _Printer(listener, arguments)
    if arguments.sentences is None:
        return printer.readings(listener.parse(arguments.sentence))
    lines = listener.parse_lines(arguments.sentences)
    return max([printer.line(*each) for each in lines], default=Status.YES)


class _Printer:
    def __init__(self, listener: Listener, arguments: Namespace) -> None:
        domain, logic = listener.domain, listener.logic
        self._display = Display(arguments.format, domain, arguments.inflect, logic)
        self._points = domain, logic.arities[logic.root]

    def readings(self, result: EnglishParse) -> Status:
        if self._display.is_json:
            say_json(self._record(result))
        else:
            for reading in result.readings:
                self._display.print(reading.form, self._comment(reading, result))
        if result.best and not result.best.agrees:
            tell("note: the number of a noun does not agree with the scene")
        if result.ambiguities:
            tell("note: the sentence has readings with different values")
        if result.failure:
            tell(f"no parse: {result.failure}")
        return answer(bool(result))

    def line(self, place: Place, result: EnglishParse) -> Status:
        """Always one line: the best reading, a comment, or a blank."""
        is_fault = bool(result.failure and result.text.strip())
        if is_fault:
            tell(f"{place}: no parse: {result.failure}")
        for ambiguity in result.ambiguities:
            tell(f"{place}: note: {ambiguity}")
        if self._display.is_json:
            say_json(self._record(result))
        elif result.readings:
            best, *others = result.readings
            more = f"; {len(others)} more" if others else ""
            self._display.print(best.form, self._comment(best, result) + more)
        else:
            say(f"# no parse: {result.failure}" if is_fault else "")
        return answer(not is_fault)

    def _comment(self, reading: EnglishReading, result: EnglishParse) -> str:
        parts = [value_text(reading.value, *self._points)]
        if reading.refers:
            parts.append("refers")
        if not reading.felicitous:
            parts.append("infelicitous")
        if len(result.readings) > 1:
            parts.append(f"p = {reading.probability:.2f}")
        return "; ".join([*parts, *reading.guesses])

    def _record(self, result: EnglishParse) -> dict[str, object]:
        readings = [self._reading(each) for each in result.readings]
        best = readings[0] if readings else {}
        return {
            "text": result.text,
            **{key: best.get(key) for key in ("form", "tree", "complexity", "value")},
            "readings": readings,
            "ambiguous": bool(result.ambiguities),
            "unknown": result.unknown,
            **({"error": result.failure} if result.failure else {}),
        }

    def _reading(self, reading: EnglishReading) -> dict[str, object]:
        return self._display.record(self._display.inflected(reading.form)) | {
            "value": value_json(reading.value, *self._points),
            "felicitous": reading.felicitous,
            "agrees": reading.agrees,
            "refers": reading.refers,
            "probability": round(reading.probability, 4),
            "guesses": reading.guesses,
        }
