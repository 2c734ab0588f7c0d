"""The files that a command is about to write."""

import os
from argparse import Namespace
from itertools import chain

from refasp.support import files
from refasp.support.errors import InputError, Place

_OUTPUTS = ("output", "countermodel", "plot", "scene_graph", "description_graph")


def check_outputs(arguments: Namespace) -> None:
    """Before any work: each file to be written can be, and is named nowhere else."""
    values = (each if isinstance(each, list) else [each] for each in vars(arguments).values())
    words = [word for word in chain.from_iterable(values) if isinstance(word, str)]
    for path in filter(None, (getattr(arguments, key, None) for key in _OUTPUTS)):
        files.check_writable(path)
        same = (word for word in words if os.path.isfile(word) and os.path.samefile(word, path))
        if os.path.isfile(path) and len(list(same)) > 1:
            raise InputError(
                "this would replace a file that is read", "choose another", Place(path)
            )
