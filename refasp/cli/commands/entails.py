"""refasp entails"""

from argparse import Namespace

from refasp.cli.comparing import compare
from refasp.cli.comparing import configure as configure
from refasp.cli.render.terminal import Status

EXAMPLE = "entails 'on(a(red & cube))' 'on(a(red))'"


def run(arguments: Namespace) -> Status:
    return compare(arguments, both_ways=False)
