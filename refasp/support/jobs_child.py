"""The child process of `jobs`, and the messages that it exchanges with its parent.

The child reads requests from its standard input and replies on its standard output. When its
input ends, the parent has died, and the child ends too, whatever it is doing.
"""

import gc
import os
import pickle
import queue
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir, suppress
from dataclasses import dataclass
from typing import IO, Any, Literal, NoReturn, Self, TypeAlias

from refasp.support import files, progress, wording
from refasp.support.errors import RefaspError, RefaspWarning

# "started" comes with the process id, and "ended" with the job's exception or None.
Kind: TypeAlias = Literal["started", "item", "note", "warning", "ended"]
Message: TypeAlias = tuple[Kind, Any]

_LENGTH_BYTES = 8


@dataclass(frozen=True)
class Surroundings:
    """What a job needs of its caller's state, which may have changed since the child started."""

    folder: str
    environment: dict[str, str]
    path: list[str]
    gc_threshold: int
    is_command_line: bool
    reserved_files: frozenset[files.Identity]

    @classmethod
    def current(cls) -> Self:
        folder = sys.prefix
        with suppress(FileNotFoundError):  # the working directory may have been deleted
            folder = os.getcwd()
        path, threshold = list(filter(None, sys.path)), gc.get_threshold()[0]
        is_command_line, reserved = wording.is_command_line.get(), files.reserved.get()
        return cls(folder, dict(os.environ), path, threshold, is_command_line, reserved)

    def adopt(self) -> None:
        for name in os.environ.keys() - self.environment.keys():
            del os.environ[name]
        os.environ.update(self.environment.items() - os.environ.items())
        sys.path += [each for each in self.path if each not in sys.path]
        gc.set_threshold(self.gc_threshold)
        wording.is_command_line.set(self.is_command_line)
        files.reserved.set(self.reserved_files)


def send(pipe: IO[bytes], frame: bytes) -> None:
    pipe.write(len(frame).to_bytes(_LENGTH_BYTES))
    pipe.write(frame)
    pipe.flush()


def frames(pipe: IO[bytes]) -> Iterator[bytes]:
    """Each whole frame. The writer may be killed in the middle of the last."""
    while len(header := pipe.read(_LENGTH_BYTES)) == _LENGTH_BYTES:
        frame = pipe.read(int.from_bytes(header))
        if len(frame) == int.from_bytes(header):
            yield frame


def serve() -> NoReturn:
    import cloudpickle

    # While clingo works, Python's own handler of Ctrl-C would not run.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    incoming, outgoing = _private_stream(0, "rb"), _private_stream(1, "wb")
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    # Windows cannot delete a folder that an idle child is in.
    os.chdir(sys.prefix)

    def reply(kind: Kind, content: object) -> None:
        send(outgoing, cloudpickle.dumps((kind, content)))

    while True:
        reply("ended", _run(requests.get(), reply))


def _private_stream(descriptor: int, mode: str) -> IO[bytes]:
    """A copy of a standard stream. The original is emptied, so that no library can disturb it."""
    stream = open(os.dup(descriptor), mode)  # noqa: SIM115
    with open(os.devnull, mode) as nothing:
        os.dup2(nothing.fileno(), descriptor)
    return stream


def _listen(pipe: IO[bytes], requests: queue.SimpleQueue[bytes]) -> NoReturn:
    for frame in frames(pipe):
        requests.put(frame)
    os._exit(0)


def _run(request: bytes, reply: Callable[[Kind, object], None]) -> Exception | None:
    """Run one job, and return the exception that ended it, if one did."""

    def forward(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        if issubclass(category, RefaspWarning):
            reply("warning", str(message))

    warnings.simplefilter("always", RefaspWarning)
    warnings.showwarning = forward
    try:
        surroundings, pickled_job = pickle.loads(request)
        surroundings.adopt()
        # Unpickling imports the job's modules, which is not counted against its limits.
        job = pickle.loads(pickled_job)
        with chdir(surroundings.folder), progress.listening(lambda text: reply("note", text)):
            reply("started", os.getpid())
            for item in job():
                reply("item", item)
    except Exception as error:
        return _with_traceback(error)
    return None


def _with_traceback(error: Exception) -> Exception:
    """A traceback does not pickle, so a fault of ours carries its own as text."""
    if not isinstance(error, RefaspError | MemoryError):
        import traceback

        error.add_note("".join(traceback.format_exception(error)))
    return error
