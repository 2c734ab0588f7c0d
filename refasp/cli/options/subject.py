"""The one form that `eval` and `explain` are about, given in a notation or in English."""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options import parser as parser_options
from refasp.cli.options.values import text
from refasp.cli.render.terminal import tell
from refasp.domain.scene import Domain
from refasp.logic.forms import Node
from refasp.notation.printers import printer
from refasp.notation.reader import Reader
from refasp.support.errors import InputError
from refasp.support.names import braces


def configure(parser: ArgumentParser) -> None:
    options.add_form(parser)
    parser.add_argument(
        "--english", metavar="SENTENCE", type=text, help="take its best reading as the form"
    )
    parser_options.add_lexicon(parser)


def is_given(arguments: Namespace) -> bool:
    if arguments.form is not None and arguments.english is not None:
        raise InputError("there is both a FORM and an --english sentence", "give one of them")
    if arguments.lexicon and arguments.english is None:
        raise InputError("--lexicon is for --english", "leave it out")
    return arguments.form is not None or arguments.english is not None


def read(arguments: Namespace, domain: Domain) -> Node | None:
    """None if the sentence has no parse. The target has no say in which reading is best."""
    if arguments.english is None:
        return Reader(domain).read(arguments.form)
    from refasp.language.parsing.parser import Parser, load_model

    parser = Parser(domain, load_model(lexicons=arguments.lexicon))
    result = parser.parse(arguments.english)
    if not result.readings:
        tell(f"no parse: {result.failure}")
        return None
    best, *others = result.readings
    for guess in best.guesses:
        tell(f"note: {guess}")
    show, value = printer("text", domain).show, parser.evaluator.value
    for other in others:
        if value(other.form) != value(best.form):
            tell(f"note: it may also mean {show(other.form)}, which is {braces(value(other.form))}")
    return best.form
