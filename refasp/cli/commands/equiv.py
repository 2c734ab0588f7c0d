"""refasp equiv"""

from argparse import Namespace

from refasp.cli.comparing import compare
from refasp.cli.comparing import configure as configure
from refasp.cli.render.terminal import Status

EXAMPLE = "equiv 'every(object) - the(red)' 'the(~red)'"


def run(arguments: Namespace) -> Status:
    return compare(arguments, both_ways=True)
