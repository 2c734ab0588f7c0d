"""Forms on the command line: where they come from, and how they are shown."""

from argparse import Namespace
from typing import Any

from refasp.domain.scene import Domain
from refasp.errors import InputError
from refasp.files import STDIN
from refasp.logic.forms import Node, as_lists, canonical
from refasp.notation.printers import printer


class Display:
    """Shows forms in the chosen notation. Under JSON, the `form` key is in text notation."""

    def __init__(self, notation: str, domain: Domain | None) -> None:
        self.is_json = notation == "json"
        self.printer = printer("text" if self.is_json else notation, domain)
        self.show = self.printer.show

    def record(self, node: Node) -> dict[str, Any]:
        complexity = canonical(node).complexity
        return {"form": self.show(node), "tree": as_lists(node), "complexity": complexity}


def check_one_stdin(arguments: Namespace, domains: list[str]) -> None:
    if [*domains, arguments.forms].count(STDIN) > 1:
        raise InputError("standard input can be read only once", "put one of the two in a file")
