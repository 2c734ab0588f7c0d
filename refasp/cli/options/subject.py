"""The one form that `eval` and `explain` are about, given in a notation or in English."""

from argparse import ArgumentParser, Namespace

from refasp.api.domains import Domain
from refasp.api.forms import FormLike
from refasp.api.logics import Logic
from refasp.cli.options import common as options
from refasp.cli.options import parser as parser_options
from refasp.cli.options.values import text
from refasp.cli.render.terminal import tell
from refasp.support.errors import InputError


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


def read(arguments: Namespace, domain: Domain, logic: Logic) -> FormLike | None:
    """None if the sentence has no parse. The target has no say in which reading is best."""
    if arguments.english is None:
        return str(arguments.form)
    from refasp.api.language import parse_english

    result = parse_english(domain, arguments.english, logic=logic, lexicons=arguments.lexicon)
    if result.best is None:
        tell(f"no parse: {result.failure}")
        return None
    for note in result.notes:
        tell(f"note: {note}")
    # The sentence's sg and plu are shown only where there is something to say of them.
    return result.best.form if result.best.agrees else result.best.written
