"""Choosing the command, and turning its outcome into an exit status."""

import argparse
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from refasp import __version__
from refasp.cli.options.once import refuse_repeats
from refasp.cli.options.outputs import output_paths
from refasp.cli.render.bar import ProgressBar
from refasp.cli.render.terminal import Status, flush, report, tell
from refasp.support import files
from refasp.support.errors import LimitError, RefaspError, RefaspWarning, suggestion
from refasp.support.progress import listening
from refasp.support.wording import on_command_line

COMMANDS = {
    "enumerate": "list every form that refers, simplest first",
    "count": "count those forms exactly, without listing them",
    "eval": "show what a form denotes, and whether it refers",
    "verify": "prove that the list is complete",
    "explain": "say why a form is or is not in the list, or whether the target can be named",
    "shortest": "find a shortest form that refers",
    "fit": "find the forms that get the fewest labelled points wrong, at each complexity",
    "atlas": "list every set that can be named, with its least complexity",
    "compare": "show where two logics differ in what they can name, and how briefly",
    "sample": "draw forms that refer, uniformly at random",
    "learn": "give the exact posterior over meanings, and predictions, from the labels",
    "listen": "say what a pragmatic listener takes a form to mean",
    "speak": "list the forms that a pragmatic speaker would most probably use",
    "test": "check judgements and laws, under one logic or several",
    "laws": "find each operator's laws, and which operators the others define",
    "scenes": "list every scene up to isomorphism",
    "equiv": "decide whether two forms always have the same value",
    "entails": "decide whether one form's value always lies within another's",
    "simplify": "rewrite a form in a normal form, or as short as it can be",
    "logic": "list the shipped logics, or check and print one",
    "check": "confirm or reject a certificate",
    "generate": "list the forms that people are most likely to use",
    "select": "choose one description, by an attribute selection algorithm",
    "say": "put a form into English",
    "parse": "read an English sentence as forms",
    "label": "parse a corpus's sentences into a label file",
    "train": "learn a model from a corpus",
    "evaluate": "measure algorithms and models on a corpus",
    "report": "draw the scene, its counts and its best forms on one HTML page",
    "shell": "evaluate forms as you type them",
    "convert": "write a domain in another format",
    "examples": "list the example domains",
}

_STATUSES = "status: 0 done or yes, 1 no, 2 bad input, 3 stopped at a limit"


def main(argv: Sequence[str]) -> int:
    with warnings.catch_warnings(), listening(tell, ProgressBar()), on_command_line():
        warnings.simplefilter("always", RefaspWarning)
        warnings.showwarning = lambda message, *_args, **_kwargs: tell(str(message))
        try:
            status = _dispatch(argv)
            flush()
        except RefaspError as error:
            return report(error)
        except MemoryError:
            return report(
                LimitError("out of memory, so the output is incomplete", "try a smaller -M")
            )
    return status


def _dispatch(argv: Sequence[str]) -> int:
    try:
        if not argv or argv[0] not in COMMANDS:
            _overview(argv)
        command = import_module(f"refasp.cli.commands.{argv[0]}")
        summary = COMMANDS[argv[0]]
        parser = argparse.ArgumentParser(
            prog=f"refasp {argv[0]}",
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"example: refasp {command.EXAMPLE}\n\n{_STATUSES}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        refuse_repeats(parser)
        command.configure(parser)
        arguments = parser.parse_intermixed_args(argv[1:])
    except SystemExit as stop:
        return Status.BAD_INPUT if stop.code else Status.YES
    arguments.argv = list(argv)
    with files.writing(*output_paths(arguments)):
        return int(command.run(arguments))


def _overview(argv: Sequence[str]) -> NoReturn:
    listing = "\n".join(f"  {name:<11}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="refasp",
        usage="refasp COMMAND ... (see refasp COMMAND --help)",
        description=f"Every logical form that refers to a target set.\n\ncommands:\n{listing}",
        epilog=f"example: refasp enumerate cubes -M 5\n\n{_STATUSES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"refasp {__version__}")
    if not argv:
        parser.exit(Status.BAD_INPUT, parser.format_help())
    parser.parse_known_args(argv[:1])
    remedy = suggestion(argv[0], COMMANDS, f"choose from {', '.join(COMMANDS)}")
    parser.error(f"there is no command {argv[0]!r}; {remedy}")
