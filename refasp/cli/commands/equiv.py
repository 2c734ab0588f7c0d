"""refasp equiv"""

from argparse import Namespace

from refasp.api.reasoning import equivalent
from refasp.cli.commands.entails import compare
from refasp.cli.commands.entails import configure as configure
from refasp.cli.render.terminal import Status

EXAMPLE = "equiv 'every(object) - the(red)' 'the(~red)'"


def run(arguments: Namespace) -> Status:
    return compare(arguments, equivalent, "they are equivalent")
