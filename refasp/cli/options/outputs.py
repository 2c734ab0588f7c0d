"""The files that a command is about to write."""

from argparse import Namespace

_OUTPUTS = ("output", "countermodel", "plot", "scene_graph", "description_graph")


def output_paths(arguments: Namespace) -> list[str]:
    return [path for key in _OUTPUTS if (path := getattr(arguments, key, None))]
