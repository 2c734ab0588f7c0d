"""Results go to standard output, always in UTF-8. Everything else goes to standard error."""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum

from refasp.support.errors import InputError, LimitError, RefaspError
from refasp.support.quantities import plural as plural

# Python's splitlines takes these for line breaks, and JSON does not have to escape them.
_BREAKS = str.maketrans({char: json.dumps(char)[1:-1] for char in "\x85\u2028\u2029"})
_BUFFER_BYTES = 2**16


class Status(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3


def answer(yes: bool) -> Status:
    return Status.YES if yes else Status.NO


def write(data: bytes) -> None:
    _guarded(sys.stdout.buffer.write, data)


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


def buffer_output() -> None:
    """Write in large pieces whatever PYTHONUNBUFFERED says; commands flush when they pause."""
    sys.stdout = open(1, "w", _BUFFER_BYTES, "utf-8", closefd=False)  # noqa: SIM115


def say(*lines: str) -> None:
    write("".join(f"{line}\n" for line in lines).encode(errors="backslashreplace"))


def say_json(record: object) -> None:
    say(json.dumps(record, ensure_ascii=False, separators=(",", ":")).translate(_BREAKS))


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
