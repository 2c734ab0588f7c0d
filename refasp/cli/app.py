"""Choosing the command, and turning its outcome into an exit status."""

import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from refasp.cli.commands import COMMANDS
from refasp.cli.options.outputs import output_paths
from refasp.cli.parsers import command_parser, overview_parser
from refasp.cli.render.bar import ProgressBar
from refasp.cli.render.terminal import Status, flush, report, tell
from refasp.support import files
from refasp.support.errors import LimitError, RefaspError, RefaspWarning, suggestion
from refasp.support.progress import listening
from refasp.support.wording import on_command_line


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
        arguments = command_parser(argv[0], command).parse_intermixed_args(argv[1:])
    except SystemExit as stop:
        return Status.BAD_INPUT if stop.code else Status.YES
    arguments.argv = list(argv)
    with files.writing(*output_paths(arguments)):
        return int(command.run(arguments))


def _overview(argv: Sequence[str]) -> NoReturn:
    parser = overview_parser()
    if not argv:
        parser.exit(Status.BAD_INPUT, parser.format_help())
    parser.parse_known_args(argv[:1])
    remedy = suggestion(argv[0], COMMANDS, f"choose from {', '.join(COMMANDS)}")
    parser.error(f"there is no command {argv[0]!r}; {remedy}")
