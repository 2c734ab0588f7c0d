"""The text of an ASP program, with the checks that clingo does not make."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from refasp.support import files
from refasp.support.errors import InputError, Place, caret

MAX_INTEGER = 2**31 - 1

_STRING = r'"(?:[^"\\\n]|\\["\\n])*"'
_TOKEN = re.compile(
    rf"""(?P<block>%\*) | %.* | {_STRING} | [A-Za-z_][A-Za-z0-9_']*
    | (?P<include>\#include\s*(?P<path>{_STRING})\s*\.)
    | (?P<directive>\#script|\#include|\#program\b(?!\s*base\s*\.))
    | (?P<integer>0x[0-9A-Fa-f]+|0o[0-7]+|0b[01]+|[0-9]+)
    | (?P<quote>") | (?P<foreign>[^\t\n\x20-\x7e])""",
    re.VERBOSE,
)
_IN_BLOCK = re.compile(r"%\*|\*%|%.*")
_DIRECTIVES = {
    "#script": ("scripts are not run", "write the facts or rules in ASP"),
    "#program": ("what follows #program would never be grounded", "delete this line"),
    "#include": ("this #include names no file", 'write #include "file.lp".'),
}


class Source(NamedTuple):
    """One file. Lines are numbered through the whole program, and `offset` come before it."""

    name: str
    text: str
    offset: int

    @property
    def line_count(self) -> int:
        return self.text.count("\n") + 1


class Program(NamedTuple):
    """A file and all that it includes, with the #include lines blanked out."""

    sources: tuple[Source, ...]

    @property
    def name(self) -> str:
        return self.sources[0].name

    @property
    def end(self) -> Place:
        return Place(self.name, self.sources[0].text.rstrip().count("\n") + 1)

    def place(self, line: int) -> Place:
        source = self.source_at(line)
        return Place(source.name, min(line - source.offset, source.text.rstrip().count("\n") + 1))

    def error(self, cause: str, remedy: str, line: int, byte_column: int) -> InputError:
        """An error at a position that clingo reported."""
        source, place = self.source_at(line), self.place(line)
        text = source.text.split("\n")[(place.line or 1) - 1]
        at_end = place.line != line - source.offset
        index = len(text if at_end else text.encode()[: byte_column - 1].decode(errors="ignore"))
        return InputError(cause, remedy, place._replace(column=index + 1), caret(text, index))

    def source_at(self, line: int) -> Source:
        return next(source for source in reversed(self.sources) if source.offset < max(line, 1))


def load(path: str, library: Sequence[Path] = (), charset: str | None = None) -> Program:
    """Read a program. An #include is sought beside its file, and then in `library`."""
    sources: list[Source] = []
    queue, seen = [path], {os.path.realpath(path)}
    for current in queue:
        name = files.display_name(current)
        text, includes = _checked(files.read_text(current, charset), name)
        offset = sources[-1].offset + sources[-1].line_count + 1 if sources else 0
        sources.append(Source(name, text, offset))
        for wanted, place in includes:
            found = _resolve(wanted, [Path(current).parent, *library], place)
            if os.path.realpath(found) not in seen:
                seen.add(os.path.realpath(found))
                queue.append(found)
    return Program(tuple(sources))


def _resolve(wanted: str, folders: Sequence[Path], place: Place) -> str:
    for folder in folders:
        if os.path.isfile(folder / wanted):
            return str(folder / wanted)
    remedy = "give its path from the folder of the file that includes it"
    raise InputError(f"cannot find the included file {wanted}", remedy, place)


def _checked(text: str, name: str) -> tuple[str, list[tuple[str, Place]]]:
    """The text as clingo should see it, and the files that it includes."""
    includes, pieces, copied = [], [], 0
    for token in _tokens(text):
        kind = token.lastgroup
        if kind == "include" or token[0].isspace():
            pieces += [text[copied : token.start()], re.sub(r"[^\n]", " ", token[0])]
            copied = token.end()
            if kind == "include":
                wanted = re.sub(r'\\(["\\])', r"\1", token["path"][1:-1])
                includes.append((wanted, Place(name, files.line_of(text, token.start()))))
        elif complaint := _complaint(token):
            index = token.start() - text.rfind("\n", 0, token.start()) - 1
            line = files.line_of(text, token.start())
            excerpt = caret(text.split("\n")[line - 1], index)
            raise InputError(*complaint, Place(name, line, index + 1), excerpt)
    return "".join(pieces) + text[copied:], includes


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """The tokens that need a look, passing over names, strings and comments."""
    position = 0
    while token := _TOKEN.search(text, position):
        position = token.end()
        if token.lastgroup == "block" and (end := _block_end(text, position)):
            position = end
        elif token.lastgroup:
            yield token


def _block_end(text: str, start: int) -> int | None:
    depth = 1
    for mark in _IN_BLOCK.finditer(text, start):
        depth += {"%*": 1, "*%": -1}.get(mark[0], 0)
        if depth == 0:
            return mark.end()
    return None


def _complaint(token: re.Match[str]) -> tuple[str, str] | None:
    word = token[0]
    match token.lastgroup:
        case "block":
            return "this block comment never ends", "close it with *%"
        case "directive":
            return _DIRECTIVES[word]
        case "quote":
            return (
                "this string is not closed, or has a bad escape",
                r"only \", \\ and \n are escapes",
            )
        case "foreign" if word in "“”„‘’«»":
            return f"{word} is a typographic quote", 'write a straight one (")'
        case "foreign":
            return (
                f"clingo does not allow {word!r} outside a string",
                "put the name in double quotes",
            )
    if len(word) > 40 or int(word, 10 if word.isdigit() else 0) > MAX_INTEGER:
        cause = f"the integer {word[:40]} does not fit clingo's 32 bits, and would wrap"
        return cause, "put it in double quotes to use it as a name"
    return None
