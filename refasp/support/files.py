"""Reading text as editors and spreadsheets save it, and writing it safely."""

import json
import os
import sys
from codecs import BOM_UTF8
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

from refasp.support.errors import InputError, LimitError, Place, warn
from refasp.support.limits import MAX_FILE_BYTES

STDIN = "-"

_ASCII = bytes(range(128)).decode()


def display_name(path: str) -> str:
    return "<stdin>" if path == STDIN else path


def read_bytes(path: str) -> bytes:
    place = Place(display_name(path))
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
    return data


def read_text(path: str) -> str:
    return decode(read_bytes(path), display_name(path))


def read_lines(path: str) -> list[str]:
    text = read_text(path)
    return text.removesuffix("\n").split("\n") if text else []


def decode(data: bytes, name: str, declared: str | None = None) -> str:
    """The text of a file, with no byte-order mark and with `\\n` ending each line."""
    text = _characters(data, name, declared).replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        place = Place(name, line_of(text, text.index("\0")))
        raise InputError("the file holds a NUL byte", "save it as plain text", place)
    return text


def _characters(data: bytes, name: str, declared: str | None) -> str:
    encoding = _unmarked_encoding(data, declared)
    # Importing the library would add a sixth to the time of a small command.
    if encoding is None:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    candidates = ["utf_32", "utf_16", encoding or "cp1252"]
    match = from_bytes(data, cp_isolation=candidates, threshold=inf).best()
    if match is None or data.startswith(BOM_UTF8):
        cause = f"the file is not valid {encoding or 'text'}"
        raise InputError(cause, "save it as UTF-8", Place(name, 1))
    text = str(match)
    if match.encoding == "cp1252" and not encoding and "\0" not in text:
        place = Place(name, line_of(text, len(text) - len(text.lstrip(_ASCII))))
        warn("the file is not UTF-8, so it was read as Windows-1252", place)
    return text


def _unmarked_encoding(data: bytes, declared: str | None) -> str | None:
    """The library gets one candidate besides those that have a byte order mark.

    It would choose among several by their likeness to prose, and so misreads short files in
    silence: the UTF-8 of ι(∧) as Windows-1252, or a small table as Chinese.
    """
    if data[:2].count(0) == 1 and len(data) % 2 == 0:
        return "utf_16_be" if data[0] == 0 else "utf_16_le"
    return None if data.startswith(BOM_UTF8) else declared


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


def check_writable(path: str) -> None:
    """Fail before long work, and not after it."""
    if path == STDIN:
        raise InputError("- is no file to write", "name a file, or /dev/stdout")
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path) or not (os.path.exists(path) or os.access(folder, os.W_OK | os.X_OK)):
        raise InputError("cannot write a file here", "choose another path", Place(path))


def write_text(path: str, text: str) -> None:
    write_bytes(path, text.encode(errors="backslashreplace"))


def write_bytes(path: str, data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    final = Path(os.path.realpath(path))
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # a pipe or a device cannot be replaced
        else:
            _replace(final, data)
    except OSError as error:
        cause = f"cannot write it ({error.strerror})"
        raise InputError(cause, "choose another path", Place(path)) from None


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
