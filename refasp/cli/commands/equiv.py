"""refasp equiv"""

from argparse import Namespace

from refasp.cli.commands import entails
from refasp.cli.commands.entails import configure as configure
from refasp.cli.render.terminal import Status

EXAMPLE = "equiv 'every(object) - the(red)' 'the(~red)'"


def run(arguments: Namespace) -> Status:
    return entails.run(arguments, both_ways=True)
