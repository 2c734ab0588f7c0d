"""The parsers of the command line, and how their help is laid out."""

from argparse import Action, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from refasp import __version__
from refasp.cli.commands import COMMANDS, PURPOSES
from refasp.cli.options.once import refuse_repeats

_STATUSES = "status: 0 done or yes, 1 no, 2 bad input, 3 stopped at a limit"
# These mean the same in every command that has them, so they follow its own.
_SHARED = ("logic", "without", "format", "search_limit", "jobs", "scheduler", "help")
_SHARED_GROUP = "reading the domain"
_THE_REST = Action(["options"], "options", nargs=0)


class _ShortUsage(RawDescriptionHelpFormatter):
    """The usage line has only what must be given, and the arguments that have no flag."""

    def add_usage(
        self, usage: str | None, actions: Iterable[Action], groups: Any, prefix: str | None = None
    ) -> None:
        needed = [each for each in actions if each.required or not each.option_strings]
        super().add_usage(usage, [*needed, _THE_REST], [], prefix)


def overview_parser() -> ArgumentParser:
    sections = [
        "\n".join([f"to {purpose}:", *(f"  {name:<11}{text}" for name, text in commands.items())])
        for purpose, commands in PURPOSES.items()
    ]
    opening = "Every logical form that refers to a target, and a proof that none is missing."
    parser = ArgumentParser(
        prog="refasp",
        usage="refasp COMMAND ... (see refasp COMMAND --help)",
        description="\n\n".join([opening, *sections]),
        epilog=f"example: refasp enumerate cubes -M 5\n\n{_STATUSES}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"refasp {__version__}")
    return parser


def command_parser(name: str, command: ModuleType) -> ArgumentParser:
    summary = COMMANDS[name]
    parser = ArgumentParser(
        prog=f"refasp {name}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=f"example: refasp {command.EXAMPLE}\n\n{_STATUSES}",
        formatter_class=_ShortUsage,
        allow_abbrev=False,
    )
    refuse_repeats(parser)
    command.configure(parser)
    _put_own_options_first(parser)
    return parser


def _put_own_options_first(parser: ArgumentParser) -> None:
    # argparse shows options in the order in which they were added, and has no public way round it.
    parser._action_groups.sort(key=lambda group: group.title == _SHARED_GROUP)
    parser._optionals._group_actions.sort(
        key=lambda action: _SHARED.index(action.dest) if action.dest in _SHARED else -1
    )
