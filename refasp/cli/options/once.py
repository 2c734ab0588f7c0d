"""An option that takes one value may be given once. argparse would keep the last in silence."""

from argparse import Action, ArgumentError, ArgumentParser, Namespace
from typing import Any

_INSTEAD = {
    "logic": "to set two logics side by side, use `refasp compare`",
    "target": "put commas between its members",
    "distractors": "put commas between them",
}


class _StoreOnce(Action):
    is_given = False

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: Any, flag: str | None = None
    ) -> None:
        if flag and self.is_given:
            remedy = _INSTEAD.get(self.dest, "give it once")
            raise ArgumentError(self, f"it is given twice, and only one can be used; {remedy}")
        self.is_given = True
        setattr(namespace, self.dest, values)


def refuse_repeats(parser: ArgumentParser) -> None:
    """Call this before any argument is added. The parser is then good for one command line."""
    for name in (None, "store"):
        parser.register("action", name, _StoreOnce)
