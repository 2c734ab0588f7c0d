"""`train` and `evaluate` serve several families of algorithms, with a module for each.

A family's module has `ALGORITHMS`, `configure(group)` for its own options, and `run`.
"""

import pkgutil
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from importlib import import_module
from types import ModuleType

from refasp.support.errors import InputError, suggestion


class Families:
    def __init__(self, package: str, path: Iterable[str]) -> None:
        names = sorted(module.name for module in pkgutil.iter_modules(path))
        self.modules = [import_module(f"{package}.{name}") for name in names]
        self.algorithms = {name: each for each in self.modules for name in each.ALGORITHMS}

    def configure(self, parser: ArgumentParser) -> None:
        for module in self.modules:
            module.configure(parser.add_argument_group(f"for {', '.join(module.ALGORITHMS)}"))

    def of(self, algorithms: list[str]) -> ModuleType:
        for name in algorithms:
            if name not in self.algorithms:
                choices = f"choose from {', '.join(self.algorithms)}"
                remedy = suggestion(name, self.algorithms, choices)
                raise InputError(f"this command has no algorithm {name!r}", remedy)
            if self.algorithms[name] is not self.algorithms[algorithms[0]]:
                cause = f"{algorithms[0]} and {name} do different jobs"
                raise InputError(cause, "evaluate them one at a time")
        return self.algorithms[algorithms[0]]

    def refuse_strays(self, chosen: ModuleType, arguments: Namespace) -> None:
        """Another family's option would be ignored in silence."""
        for module in self.modules:
            module.configure(own := ArgumentParser())
            for key, default in vars(own.parse_args([])).items():
                if module is not chosen and getattr(arguments, key) != default:
                    cause = f"--{key.replace('_', '-')} is for {', '.join(module.ALGORITHMS)}"
                    raise InputError(cause, "leave it out")
