"""Parsers for the grammars that refasp ships."""

from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

from lark import Lark


def lalr_parser(grammar: Path, start: str = "start", **options: Any) -> Lark:
    """lark keeps its tables beside Python's bytecode, where it can, and checks that they are fresh.

    Its own choice of a folder is one that other users can write to.
    """
    tables = Path(cache_from_source(__file__)).with_name(f"{grammar.stem}-{start}.tables")
    text = grammar.read_text("utf-8")
    return Lark(text, parser="lalr", start=start, cache=str(tables), **options)
