"""Reading and writing files, so that none that was read is written over.

Every file that the program reads is remembered, by what it is and not by its path, so links and
other spellings change nothing. `write_bytes` refuses such a file, unless this program wrote it
itself. Work that ends in a file runs under `writing`, which refuses as soon as that file is read.
"""

import json
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeAlias

from refasp.support.errors import InputError, LimitError, Place
from refasp.support.limits import MAX_FILE_BYTES
from refasp.support.wording import option

STDIN = "-"
# These are written where they stand, since the shell may be appending them to a file.
_STREAMS = {"/dev/stdout": 1, "/dev/fd/1": 1, "/dev/stderr": 2, "/dev/fd/2": 2}

# A file's device and inode. Its size and time tell it from a later file with the same inode.
Identity: TypeAlias = tuple[int, int, int, int]

_read: set[Identity] = set()
_written: set[Identity | None] = set()
# The files that the work in hand will replace.
reserved: ContextVar[frozenset[Identity]] = ContextVar("reserved", default=frozenset())
_recorded: ContextVar[set[Identity]] = ContextVar("recorded")


def display_name(path: str) -> str:
    return "<stdin>" if path == STDIN else path


def read_bytes(path: str) -> bytes:
    place = Place(display_name(path))
    identity = _identity(path)
    if identity in reserved.get():
        raise _would_replace(place)
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
        else:
            with open(path, "rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read it ({error.strerror})", "check the path", place) from None
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"the file is larger than {MAX_FILE_BYTES >> 20} MB", "split it", place)
    if identity:
        _read.add(identity)
        _recorded.get(set()).add(identity)
    return data


def read_text(path: str, charset: str | None = None) -> str:
    return decode(read_bytes(path), display_name(path), charset)


def read_lines(path: str, charset: str | None = None) -> list[str]:
    text = read_text(path, charset)
    return text.removesuffix("\n").split("\n") if text else []


def decode(data: bytes, name: str, charset: str | None = None) -> str:
    """The text of a file, with no byte-order mark and with `\\n` ending each line."""
    from bs4 import UnicodeDammit

    encodings = [charset] if charset else ["utf-8", "windows-1252"]
    # Given no bytes, the library would log that it could not decode them.
    text = (UnicodeDammit(data, user_encodings=encodings).unicode_markup or "") if data else ""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        remedy = f"save it as plain text in UTF-8, or name its encoding with {option('charset')}"
        place = Place(name, line_of(text, text.index("\0")))
        raise InputError("the file holds a NUL byte", remedy, place)
    return text


def line_of(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def read_versioned(path: str, format_: str, newest: int, noun: str) -> dict[str, Any]:
    """A JSON document that refasp wrote, in a version that this release can read."""
    place = Place(display_name(path))
    try:
        document = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        cause = f"the {noun} is damaged or cut short: it is not JSON"
        line = error.lineno if isinstance(error, json.JSONDecodeError) else None
        raise InputError(cause, "restore it, or make it again", place._replace(line=line)) from None
    if not isinstance(document, dict) or document.get("format") != format_:
        raise InputError(f"this is not a {noun}", f'one has "format": "{format_}"', place)
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"the {noun} is damaged: it has no version", "make it again", place)
    if version > newest:
        cause = f"the {noun} has version {version}, and this release reads up to {newest}"
        raise InputError(cause, "upgrade to a newer refasp", place)
    return document


@contextmanager
def writing(*outputs: str | os.PathLike[str] | None) -> Iterator[None]:
    """Run work that ends by writing these files, and fail before it if that cannot be done.

    Enter this before any input is read. An output that is None is not wanted.
    """
    paths = [os.fspath(output) for output in outputs if output is not None]
    for index, path in enumerate(paths):
        check_writable(path)
        if os.path.realpath(path) in map(os.path.realpath, paths[:index]):
            raise InputError("two outputs would go to this file", "choose another", Place(path))
    token = reserved.set(reserved.get().union(filter(None, map(_identity, paths))))
    try:
        yield
    finally:
        reserved.reset(token)


@contextmanager
def recording() -> Iterator[set[Identity]]:
    """Collect the files that are read within this block, for `check_sources`."""
    token = _recorded.set(set())
    try:
        yield _recorded.get()
    finally:
        _recorded.reset(token)


def check_sources(sources: frozenset[Identity]) -> None:
    """Using what was loaded earlier from these files counts as reading them again."""
    if not sources.isdisjoint(reserved.get()):
        raise _would_replace(None)


def allow_replacing(path: str) -> None:
    """The file was read, but it is one of refasp's own that may be made again, as a checkpoint."""
    _written.add(_identity(path))


def check_writable(path: str) -> None:
    if path == STDIN:
        raise InputError("- is no file to write", "name a file, or /dev/stdout")
    if os.path.isdir(path) or not (os.path.exists(path) or _can_be_made(path)):
        raise InputError("cannot write a file here", "choose another path", Place(path))
    identity = _identity(path)
    if identity in _read and identity not in _written:
        raise _would_replace(Place(path))


def _can_be_made(path: str) -> bool:
    """`realpath` takes `a.lp/` and `absent/../a.lp` for a.lp, though they lead nowhere."""
    final = os.path.realpath(path)
    return not os.path.exists(final) and os.access(os.path.dirname(final), os.W_OK | os.X_OK)


def write_text(path: str, text: str) -> None:
    write_bytes(path, text.encode(errors="backslashreplace"))


def write_bytes(path: str, data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    check_writable(path)
    try:
        if path in _STREAMS:
            with open(_STREAMS[path], "wb", closefd=False) as stream:
                stream.write(data)
        elif os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # a pipe or a device cannot be replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        cause = f"cannot write it ({error.strerror})"
        raise InputError(cause, "choose another path", Place(path)) from None
    allow_replacing(path)


def _replace(final: Path, data: bytes) -> None:
    draft = final.with_name(f".{final.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(final.stat().st_mode)
        draft.replace(final)
    finally:
        draft.unlink(missing_ok=True)


def _identity(path: str) -> Identity | None:
    """None for what is no regular file: writing to a pipe or a device destroys nothing."""
    try:
        status = os.stat(0 if path == STDIN else path)
    except (OSError, ValueError):
        return None
    identity = (status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns)
    return identity if stat.S_ISREG(status.st_mode) else None


def _would_replace(place: Place | None) -> InputError:
    return InputError("this would replace a file that is read", "choose another output", place)
