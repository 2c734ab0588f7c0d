"""Calling a function in a child process, within a budget of time and memory."""

import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from refasp.support.errors import InputError, LimitError, Place, RefaspError, RefaspWarning, warn
from refasp.support.limits import DEFAULT_BUDGET, Budget
from refasp.support.progress import note

# The child imports what this process would, and nothing from its working directory.
_START = (
    "import json, sys; sys.path = json.loads(sys.argv[1]);"
    "from refasp.support.sandbox.worker import main; main(int(sys.argv[2]), int(sys.argv[3]))"
)
_MEMORY_SIGNS = (b"MemoryError", b"bad_alloc", b"allocate memory", b"failed to map", b"new thread")
_LONGEST_WAIT = 10**6


def call(function: str, arguments: tuple[Any, ...], budget: Budget, file: str) -> Any:
    """The result of `module:function`. Its errors and warnings are raised here."""
    path = [str(Path(__file__).resolve().parents[3]), *filter(None, sys.path)]
    options = [json.dumps(path), str(os.getpid()), str(budget.megabytes)]
    command = [sys.executable, "-I", "-S", "-c", _START, *options]
    pipe = subprocess.PIPE
    with (
        _catching_interrupts(),
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child,
    ):
        try:
            request = pickle.dumps((function, arguments))
            reply, log = child.communicate(request, min(budget.seconds, _LONGEST_WAIT))
        except subprocess.TimeoutExpired:
            raise _limit(f"time limit of {budget.seconds:g} s", "--time-limit", file) from None
        finally:
            child.kill()
            child.wait()
    if child.returncode != 0:
        raise _failure(child.returncode, log, budget, file)
    result, messages, is_limited = pickle.loads(reply)
    if not is_limited:
        _say_unlimited(budget, file)
    if isinstance(result, RefaspError):
        raise result
    for message in messages:
        warnings.warn(message, RefaspWarning, stacklevel=2)
    return result


def _say_unlimited(budget: Budget, file: str) -> None:
    """It is a warning only for one who asked for a limit: every ASP file would get it."""
    message = f"this system cannot enforce the memory limit of {budget.megabytes} MB"
    if budget.megabytes == DEFAULT_BUDGET.megabytes:
        note(f"{file}: {message}")
    else:
        warn(message, Place(file))


@contextmanager
def _catching_interrupts() -> Iterator[None]:
    """Let Ctrl-C raise, even if it is set to end the process, so that the child is killed."""
    fatal = signal.getsignal(signal.SIGINT) is signal.SIG_DFL
    swap = fatal and threading.current_thread() is threading.main_thread()
    if swap:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        if swap:
            signal.signal(signal.SIGINT, signal.SIG_DFL)


def _limit(limit: str, option: str, file: str) -> LimitError:
    remedy = f"look for a rule that grounds without end or a huge interval, or raise {option}"
    return LimitError(f"clingo was stopped at the {limit}", remedy, Place(file))


def _failure(status: int, log: bytes, budget: Budget, file: str) -> RefaspError:
    if status == -signal.SIGKILL or any(sign in log for sign in _MEMORY_SIGNS):
        return _limit(f"memory limit of {budget.megabytes} MB", "--memory-limit", file)
    last_words = log.decode(errors="replace").strip().rpartition("\n")[2]
    reason = signal.strsignal(-status) if status < 0 else last_words
    remedy = "look for terms nested thousands deep, or integers at the edge of 32 bits"
    return InputError(f"clingo failed on this program ({reason})", remedy, Place(file))
