"""Results go to standard output, and everything else to standard error.

On every system both are in UTF-8, and a line ends in a line feed.
"""

import errno
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import cast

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
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(sys.stdout, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def flush() -> None:
    _guarded(sys.stdout.flush)


def _guarded(action: Callable[..., object], *arguments: bytes) -> None:
    try:
        action(*arguments)
    except BrokenPipeError:
        raise
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from None  # Windows has this code for a pipe with no reader
        raise InputError(
            f"cannot write the output ({error.strerror}), so it is incomplete"
        ) from None


class _Lossy(io.TextIOWrapper):
    """A stream that drops what it cannot take."""

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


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
    sys.stdin = sys.stdin or open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    # Write in large pieces whatever PYTHONUNBUFFERED says; commands flush when they pause.
    sys.stdout = io.TextIOWrapper(_output(1), "utf-8", newline="\n")
    sys.stderr = _Lossy(_output(2), "utf-8", "backslashreplace", "\n", line_buffering=True)


def _output(descriptor: int) -> io.BufferedWriter:
    """For a Windows console, `open` gives a stream that shows UTF-8 whatever the code page."""
    return cast(io.BufferedWriter, open(descriptor, "wb", _BUFFER_BYTES, closefd=False))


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
