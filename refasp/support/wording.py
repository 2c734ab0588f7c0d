"""How a message names an option: as a keyword in Python, and as a flag on the command line."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# The flags that are not just their keyword with hyphens.
_FLAGS = {
    "max_complexity": "-M",
    "output": "-o",
    "all_forms": "--all",
    "n": "-n",
    "rules": "--with",
    "id_column": "--id",
    "infer": "--inference",
}

is_command_line = ContextVar("is_command_line", default=False)


@contextmanager
def on_command_line(is_so: bool = True) -> Iterator[None]:
    token = is_command_line.set(is_so)
    try:
        yield
    finally:
        is_command_line.reset(token)


def option(keyword: str, value: object = None) -> str:
    """An option, with a value to give it if there is one, as its user would type it.

    Call this when the message is made, and not on import.
    """
    if not is_command_line.get():
        return f"{keyword}=" if value is None else f"{keyword}={value!r}"
    flag = _FLAGS.get(keyword, f"--{keyword.replace('_', '-')}")
    if value is False:
        return f"--no-{flag.removeprefix('--')}"
    if value is None or value is True:
        return flag
    return f"{flag} {shlex.quote(str(value))}"
