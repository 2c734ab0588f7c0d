"""Stopping a search that could run for hours. Its answer is then unknown, and never "no".

Nothing inside a process can interrupt clingo while it grounds, or numpy within one call. So a
search runs in a forked child, which the kernel ends when its time is up. That works from any
thread. The child inherits the search; only what it yields, warns of or raises must pickle.
"""

import os
import pickle
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, BinaryIO, NoReturn, TypeVar

from refasp.support import progress
from refasp.support.errors import InputError, LimitError, RefaspError, RefaspWarning

T = TypeVar("T")

# The timer takes nothing shorter or longer.
_SHORTEST_SECONDS = 1e-6
_LONGEST_SECONDS = 1e8

# A child forked by another thread must not inherit a pipe's writing end, and keep it open.
_forking = threading.Lock()


class DeadlineError(LimitError):
    """The search ran out of time."""


def call(function: Callable[[], T], seconds: float) -> T:
    """What the function returns, if it does so in time."""
    (result,) = stream(lambda: [function()], seconds)
    return result


def stream(search: Callable[[], Iterable[T]], seconds: float) -> Iterator[T]:
    """What the search yields, as it comes, and then DeadlineError if it has not ended in time.

    A search that yields each improvement thus leaves its best result with the caller. Changes
    that it makes to objects, caches and imports among them, end with the child.
    """
    if not seconds > 0:
        raise InputError(f"the search limit is {seconds!r}", "give a positive number of seconds")
    end = time.monotonic() + seconds
    child, pipe = _start(search, seconds)
    try:
        for kind, content in _messages(pipe):
            if kind == "end":
                return
            if kind == "error":
                raise content
            if kind == "item":
                yield content
            else:
                {"note": progress.note, "warning": _warn_again}[kind](content)
    finally:
        _stop(child)
        pipe.close()
    if time.monotonic() < end:
        raise LimitError("the answer is unknown: the search was killed, perhaps for memory")
    cause = f"the answer is unknown: the search stopped after {seconds:g} s"
    raise DeadlineError(cause, "raise --search-limit")


def exit_with(parent: int) -> None:
    """End this process when its parent ends, however that happens."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.05)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _start(search: Callable[[], Iterable[object]], seconds: float) -> tuple[int, BinaryIO]:
    parent = os.getpid()
    # Python warns that a child may inherit a held lock. Such a child ends at its deadline.
    with _forking, warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        reading, writing = os.pipe()
        child = os.fork()
        os.close(writing if child else reading)
    if not child:
        _serve(search, seconds, parent, open(writing, "wb"))  # noqa: SIM115
    return child, open(reading, "rb")


def _stop(child: int) -> None:
    # Where SIGCHLD is ignored, a child that has ended is already gone.
    with suppress(ProcessLookupError, ChildProcessError):
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _messages(pipe: BinaryIO) -> Iterator[tuple[str, Any]]:
    with suppress(EOFError, pickle.UnpicklingError):  # the child may end in mid-message
        while True:
            yield pickle.load(pipe)


def _warn_again(message: str) -> None:
    warnings.warn(message, RefaspWarning, stacklevel=2)


def _serve(
    search: Callable[[], Iterable[object]], seconds: float, parent: int, pipe: BinaryIO
) -> NoReturn:
    """Run the search in the child, and send the parent all that comes of it."""

    def send(kind: str, content: object = None) -> None:
        pipe.write(pickle.dumps((kind, content)))
        pipe.flush()

    def forward(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        if issubclass(category, RefaspWarning):
            send("warning", str(message))

    try:
        _arm(seconds)
        exit_with(parent)
        warnings.simplefilter("always", RefaspWarning)
        warnings.showwarning = forward
        with progress.listening(lambda message: send("note", message)):
            for item in search():
                send("item", item)
        send("end")
    except Exception as error:
        send("error", _with_traceback(error))
    finally:
        os._exit(0)


def _arm(seconds: float) -> None:
    """SIGALRM's default action ends the process, whatever it is doing."""
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])
    signal.setitimer(signal.ITIMER_REAL, min(max(seconds, _SHORTEST_SECONDS), _LONGEST_SECONDS))


def _with_traceback(error: Exception) -> Exception:
    """A traceback does not pickle, so a fault of ours carries its own as text."""
    if not isinstance(error, RefaspError | MemoryError):
        import traceback

        error.add_note("".join(traceback.format_exception(error)))
    return error
