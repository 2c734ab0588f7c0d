"""refasp simplify"""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options.deadline import deadline
from refasp.cli.options.values import text
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status
from refasp.logic.forms import E, Form, canonical, type_of
from refasp.notation.reader import Reader
from refasp.reasoning.modal import translate
from refasp.reasoning.propositional import normal_form
from refasp.support.errors import InputError, LimitError

EXAMPLE = "simplify 'the((red & cube) | (red & ~cube))' --to minimal"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("form", metavar="FORM", type=text, help="in any notation")
    parser.add_argument(
        "--to",
        choices=("cnf", "dnf", "minimal"),
        default="minimal",
        help="a normal form, or an equivalent of the least complexity (the default)",
    )
    options.add_single_valued(parser)
    options.add_search_limit(parser)
    options.add_format(parser)


def run(arguments: Namespace) -> Status:
    form = canonical(Reader(None).read(arguments.form))
    display = Display(arguments.format, None)

    def show(predicate: Form, **keys: bool) -> None:
        display.print(Form("the", [predicate]) if type_of(form) == E else predicate, "", **keys)

    if arguments.to != "minimal":
        if arguments.single_valued:
            raise InputError("--single-valued is for --to minimal", "leave it out")
        with deadline(arguments.search_limit):
            result = normal_form(translate(form), arguments.to)
        show(result)
        return Status.YES
    from refasp.reasoning.minimal import Minimiser

    minimiser = Minimiser(form, arguments.single_valued)
    try:
        with deadline(arguments.search_limit):
            result = minimiser.run()
    except LimitError as error:
        show(minimiser.best, minimal=False)
        error.cause += ", so this form is equivalent but not proved minimal"
        raise
    show(result, minimal=True)
    return Status.YES
