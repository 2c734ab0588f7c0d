"""Results go to standard output, always in UTF-8. Everything else goes to standard error."""

import fcntl
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import Any

from refasp.support.errors import InputError, LimitError, RefaspError
from refasp.support.quantities import plural as plural

# Python's splitlines takes these for line breaks, and JSON does not have to escape them.
_BREAKS = {char: json.dumps(char)[1:-1] for char in "\x85\u2028\u2029"}
_JSON = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))
_BUFFER_BYTES = 2**16
_PIPE_BYTES = 2**20


class Status(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3


def answer(yes: bool) -> Status:
    return Status.YES if yes else Status.NO


def write(data: bytes) -> None:
    _guarded(sys.stdout.buffer.write, data)


def widen_pipe() -> None:
    """If the output is a pipe on Linux, let us run further ahead of whoever reads it."""
    if request := getattr(fcntl, "F_SETPIPE_SZ", None):
        with suppress(OSError):
            fcntl.fcntl(sys.stdout, request, _PIPE_BYTES)


def flush() -> None:
    _guarded(sys.stdout.flush)


def _guarded(action: Callable[..., object], *arguments: bytes) -> None:
    try:
        action(*arguments)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"cannot write the output ({error.strerror}), so it is incomplete"
        ) from None


class _Lossy(io.FileIO):
    """A file that drops what it cannot take."""

    def write(self, data: Any) -> int:
        with suppress(OSError):
            if written := super().write(data):
                return written
        return len(data)


def open_streams() -> None:
    """Set up the process's standard streams, any of which may be closed or full.

    A result that cannot be written is an error. A message that cannot be written is lost, and
    changes neither the results nor the status.
    """
    # The next file to be opened would take a closed stream's place. So it gets a stand-in that
    # is open the wrong way round, and fails as a closed one does.
    for descriptor, mode in enumerate((os.O_WRONLY, os.O_RDONLY, os.O_RDONLY)):
        if not _is_open(descriptor):
            os.set_inheritable(os.open(os.devnull, mode), True)
    sys.stdin = sys.stdin or open(0, closefd=False)  # noqa: SIM115
    # Write in large pieces whatever PYTHONUNBUFFERED says; commands flush when they pause.
    sys.stdout = open(1, "w", _BUFFER_BYTES, "utf-8", closefd=False)  # noqa: SIM115
    encoding = sys.stderr.encoding if sys.stderr else "utf-8"
    messages = io.BufferedWriter(_Lossy(2, "w", closefd=False))
    sys.stderr = io.TextIOWrapper(messages, encoding, "backslashreplace", line_buffering=True)


def _is_open(descriptor: int) -> bool:
    try:
        os.fstat(descriptor)
    except OSError:
        return False
    return True


def say(*lines: str) -> None:
    write("".join(f"{line}\n" for line in lines).encode(errors="backslashreplace"))


def say_json(record: object) -> None:
    say(json_line(record))


def json_line(record: object) -> str:
    line = _JSON.encode(record)
    for char, escape in _BREAKS.items():  # `translate` is slow on text that is not ASCII
        line = line.replace(char, escape)
    return line


def tell(message: str) -> None:
    flush()
    print(message, file=sys.stderr)


def report(error: RefaspError) -> Status:
    with suppress(RefaspError):  # failing to write may be the very error to report
        flush()
    print(error, file=sys.stderr)
    return Status.UNKNOWN if isinstance(error, LimitError) else Status.BAD_INPUT


def yes_no(truth: bool) -> str:
    return "yes" if truth else "no"


def table(rows: Sequence[Sequence[object]], align: str = ">") -> list[str]:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            f"{cell!s:{align}{width}}" for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
