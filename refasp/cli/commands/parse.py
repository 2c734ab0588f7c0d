"""refasp parse"""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options import parser as parser_options
from refasp.cli.options.values import text
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.terminal import Status, answer, say, say_json, tell
from refasp.domain.scene import sorted_names
from refasp.language.parsing.parser import Parse, Parser, Reading
from refasp.logic.number import inflect
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError
from refasp.support.names import braces

EXAMPLE = "parse toys 'everything but the red cubes'"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    parser.add_argument("sentence", metavar="SENTENCE", nargs="?", type=text)
    parser.add_argument("--sentences", metavar="FILE", help="a sentence on each line; - for stdin")
    parser.add_argument(
        "--referring", action="store_true", help="keep only the readings that refer to the target"
    )
    parser_options.add_model(parser)
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    if (arguments.sentence is None) == (arguments.sentences is None):
        raise InputError("parse takes either a SENTENCE or --sentences FILE", "give exactly one")
    check_one_stdin(arguments, [arguments.domain])
    domain = domain_options.domain(arguments)
    parser = Parser(domain, parser_options.model(arguments))
    listener = _Listener(parser, Display(arguments.format, domain, arguments.inflect), arguments)
    if arguments.sentences is None:
        return listener.answer_one(arguments.sentence)
    name, lines = files.display_name(arguments.sentences), files.read_lines(arguments.sentences)
    if not lines:
        tell(f"{name}: warning: the file holds no sentences")
    statuses = [listener.answer_line(line, Place(name, n)) for n, line in enumerate(lines, 1)]
    return max(statuses, default=Status.YES)


class _Listener:
    def __init__(self, parser: Parser, display: Display, arguments: Namespace) -> None:
        self._parser = parser
        self._display = display
        self._referring: bool = arguments.referring
        self._inflects: bool = arguments.inflect

    def answer_one(self, sentence: str) -> Status:
        """Every reading, each on its own line."""
        result = self._parser.parse(sentence, self._referring)
        if self._display.is_json:
            say_json(self._record(sentence, result))
        else:
            for reading in result.readings:
                self._display.print(reading.form, self._comment(reading, result))
        if result.failure:
            tell(f"no parse: {result.failure}")
        return answer(not result.failure)

    def answer_line(self, sentence: str, place: Place) -> Status:
        """Exactly one line, whatever happens: the best reading, a comment, or a blank."""
        try:
            result = self._parser.parse(sentence, self._referring)
        except RefaspError as error:
            result = Parse(failure=error.cause)
        is_fault = bool(result.failure and sentence.strip())
        if is_fault:
            tell(f"{place}: no parse: {result.failure}")
        if self._display.is_json:
            say_json(self._record(sentence, result))
        elif result.readings:
            best, *others = result.readings
            more = f"; {len(others)} more" if others else ""
            self._display.print(best.form, self._comment(best, result) + more)
        else:
            say(f"# no parse: {result.failure}" * is_fault)
        return answer(not is_fault)

    def _comment(self, reading: Reading, result: Parse) -> str:
        evaluator, form = self._parser.evaluator, reading.form
        verdict = (
            "refers" if evaluator.refers(form) else "infelicitous" * bool(evaluator.faults(form))
        )
        odds = f"p = {reading.probability:.2f}" * bool(result.readings[1:])
        return "; ".join(
            filter(None, (braces(evaluator.value(form)), verdict, odds, *reading.guesses))
        )

    def _record(self, sentence: str, result: Parse) -> dict[str, object]:
        readings = list(map(self._reading, result.readings))
        best = readings[0] if readings else {}
        return {
            "text": sentence,
            **{key: best.get(key) for key in ("form", "tree", "complexity", "value")},
            "readings": readings,
            "unknown": result.unknown,
            **({"error": result.failure} if result.failure else {}),
        }

    def _reading(self, reading: Reading) -> dict[str, object]:
        evaluator, form = self._parser.evaluator, reading.form
        return self._display.record(inflect(form, evaluator) if self._inflects else form) | {
            "value": sorted_names(evaluator.value(form)),
            "felicitous": not evaluator.faults(form),
            "refers": evaluator.refers(form),
            "probability": round(reading.probability, 4),
            "guesses": reading.guesses,
        }
