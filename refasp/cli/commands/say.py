"""refasp say"""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.terminal import Status, report, say, say_json, tell
from refasp.language.realiser import Realiser
from refasp.logic.forms import Tree, canonical
from refasp.notation.reader import Reader, every_line
from refasp.support import files
from refasp.support.errors import InputError, RefaspError

EXAMPLE = "say toys 'every(~(brown | blue))'"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_form(parser)
    parser.add_argument("--forms", metavar="FILE", help="a form on each line; - for stdin")
    options.add_format(parser, ("text", "english", "json"))


def run(arguments: Namespace) -> Status:
    if (arguments.form is None) == (arguments.forms is None):
        raise InputError("say takes either a FORM or --forms FILE", "give exactly one")
    check_one_stdin(arguments, [arguments.domain])
    domain = domain_options.domain(arguments)
    display = Display("json" if arguments.format == "json" else "text", domain)
    reader, speaker = Reader(domain), _Speaker(Realiser(domain), display)
    if arguments.form is not None:
        speaker.speak(reader.read(arguments.form))
        return Status.YES
    return _say_each(arguments.forms, reader, speaker)


class _Speaker:
    def __init__(self, realiser: Realiser, display: Display) -> None:
        self._realiser = realiser
        self._display = display

    def speak(self, written: Tree) -> None:
        form = canonical(written)
        text = self._realiser.say(form)
        if self._display.is_json:
            record = self._display.record(form)
            say_json({"text": text, **record, "readings": [record]})
        else:
            say(text)

    def skip(self, cause: str) -> None:
        """Fill a line, so that line n of the output still answers line n of the input."""
        if self._display.is_json:
            say_json({"text": None, "tree": None, "readings": [], "error": cause})
        else:
            say("")


def _say_each(path: str, reader: Reader, speaker: _Speaker) -> Status:
    status, lines = Status.YES, list(every_line(path))
    for line, place in lines:
        try:
            if line:
                speaker.speak(reader.read(line, place))
            else:
                speaker.skip("the line holds no form")
        except RefaspError as error:
            status = max(status, report(error))
            speaker.skip(error.cause)
    if not any(line for line, _ in lines):
        tell(f"{files.display_name(path)}: warning: the file holds no forms")
    return status
