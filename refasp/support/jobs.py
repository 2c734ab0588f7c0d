"""Running a job under a limit of time and memory. Past it the answer is unknown, and never "no".

Nothing inside a process can interrupt clingo while it grounds, or numpy within one call, and some
input crashes clingo. So a job runs in a child process, which a thread of the parent watches and
kills. The child is a new interpreter: it is not forked, and it does not import the user's script.

A job is a callable with no arguments. It is pickled with all that it refers to, and so is what it
returns, yields or raises. What it changes stays in the child. Its warnings and notes come back.

Starting a child takes tenths of a second, so one that has finished is kept for the next job. Work
that is known to be small, or that calls `check_clock` often, can run `in_process` instead.
"""

import atexit
import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import warnings
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from refasp.support import progress
from refasp.support.errors import InputError, LimitError, RefaspWarning
from refasp.support.jobs_child import Message, Surroundings, frames, send
from refasp.support.wording import option

T = TypeVar("T")

_START = "import sys; sys.path = sys.argv[1:]; from refasp.support.jobs_child import serve; serve()"
# How often a child's memory is read, and how soon Ctrl-C is noticed on Windows.
_POLL_SECONDS = 0.02
# clingo never frees its symbols, so a child that has grown past this is not kept.
_MAX_IDLE_BYTES = 300 * 2**20
_MAX_IDLE_CHILDREN = 2


class DeadlineError(LimitError):
    """The job ran out of time."""


class MemoryLimitError(LimitError):
    """The job ran out of memory."""


class CrashError(LimitError):
    """The job's process ended before the job did."""


def call(
    job: Callable[[], T], seconds: float, megabytes: float = math.inf, *, in_process: bool = False
) -> T:
    """What the job returns, if it does so within the limits."""
    (result,) = stream(partial(_only_result, job), seconds, megabytes, in_process=in_process)
    return result


def stream(
    job: Callable[[], Iterable[T]],
    seconds: float,
    megabytes: float = math.inf,
    *,
    in_process: bool = False,
) -> Generator[T, None, None]:
    """What the job yields, as it comes, and then a LimitError if it was stopped.

    A job that yields each improvement thus leaves its best result with the caller. It starts when
    the first item is asked for, and ends when the stream is closed or dropped. `in_process`, only
    its time is limited, and the clock is read only after each item and by `check_clock`.
    """
    if not seconds > 0:
        raise InputError(f"the search limit is {seconds!r}", "give a positive number of seconds")
    return _in_process(job, seconds) if in_process else _in_child(job, seconds, megabytes)


def call_each(jobs: Sequence[Callable[[], T]], cores: int) -> Generator[T, None, None]:
    """What each job returns, in order. Several children share the jobs, which have no limits.

    Their warnings and notes do not come back. The children end when the results are closed.
    """
    from concurrent.futures import Future, wait

    surroundings = Surroundings.current()
    surroundings.environment.setdefault("OMP_NUM_THREADS", "1")  # each child has one core
    waiting = deque((job, Future[T]()) for job in jobs)
    results = deque(result for _, result in waiting)

    def work(child: _Child) -> None:
        with suppress(IndexError):  # no job is left
            while True:
                job, result = waiting.popleft()
                try:
                    result.set_result(child.call(job, surroundings))
                except Exception as error:
                    result.set_exception(error)
                    return

    children = [_Child() for _ in range(min(cores, len(jobs)))]
    try:
        for child in children:
            threading.Thread(target=work, args=(child,), daemon=True).start()
        while results:
            if wait([results[0]], _POLL_SECONDS).done:
                yield results.popleft().result()
    finally:
        waiting.clear()
        for child in children:
            child.kill()


def check_clock() -> None:
    """Raise DeadlineError if this is part of a job that runs in process, and its time is up."""
    if (clock := _clock.get()) and clock.has_run_out:
        raise out_of_time(clock.seconds)


def out_of_time(seconds: float) -> DeadlineError:
    cause = f"the answer is unknown: the search stopped after {seconds:g} s"
    return DeadlineError(cause, f"raise {option('search_limit')}")


def _only_result(job: Callable[[], T]) -> list[T]:
    return [job()]


@dataclass(frozen=True)
class _Clock:
    seconds: float
    start: float

    @property
    def has_run_out(self) -> bool:
        return time.perf_counter() - self.start > self.seconds


_clock: ContextVar[_Clock | None] = ContextVar("clock", default=None)


def _in_process(job: Callable[[], Iterable[T]], seconds: float) -> Generator[T, None, None]:
    def items() -> Iterator[T]:
        for number, item in enumerate(job()):
            if number:
                check_clock()
            yield item

    clock, running = _Clock(seconds, time.perf_counter()), items()
    while True:
        # The caller's own work between two items is not under this clock.
        token = _clock.set(clock)
        try:
            item = next(running)
        except StopIteration:
            return
        finally:
            _clock.reset(token)
        yield item


def _in_child(
    job: Callable[[], Iterable[T]], seconds: float, megabytes: float
) -> Generator[T, None, None]:
    request = _request(job, Surroundings.current())
    child, watchdog, is_reusable = _idle_child() or _Child(), _Watchdog(seconds, megabytes), False
    try:
        for kind, content in child.replies(request):
            match kind:
                case "started":
                    watchdog.watch(child, pid=content)
                case "item":
                    yield content
                case "note":
                    progress.note(content)
                case "warning":
                    warnings.warn(content, RefaspWarning, stacklevel=2)
                case "ended":
                    is_reusable = not isinstance(content, MemoryError)
                    if content:
                        raise content
                    return
        raise watchdog.verdict or child.crash()
    finally:
        watchdog.stop()
        if is_reusable and watchdog.is_child_lean():
            _keep(child)
        else:
            child.kill()


def _request(job: Callable[[], Iterable[object]], surroundings: Surroundings) -> bytes:
    import cloudpickle

    return pickle.dumps((surroundings, cloudpickle.dumps(job)))


class _Child:
    """A process that runs one job after another, and ends when its input does."""

    def __init__(self) -> None:
        # It imports what this process would, but nothing from a working directory.
        path = [str(Path(__file__).resolve().parents[2]), *filter(None, sys.path)]
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # On Windows, a child of a program with no console would otherwise open a window.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._frames: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def replies(self, request: bytes) -> Iterator[Message]:
        """The child's messages, until it dies."""
        assert self.process.stdin
        with suppress(OSError):  # it has died already
            send(self.process.stdin, request)
        while True:
            try:
                frame = self._frames.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if frame is None:
                return
            yield pickle.loads(frame)

    def call(self, job: Callable[[], T], surroundings: Surroundings) -> T:
        """What the job returns, however long it takes."""
        results: list[T] = []
        for kind, content in self.replies(_request(partial(_only_result, job), surroundings)):
            if kind == "item":
                results.append(content)
            elif kind == "ended":
                if content:
                    raise content
                return results[0]
        raise self.crash()

    def crash(self) -> CrashError:
        status = self.process.wait()
        cause = f"the search was killed, perhaps for memory (exit status {status})"
        return CrashError(f"the answer is unknown: {cause}")

    def kill(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe:
            for frame in frames(pipe):
                self._frames.put(frame)
        self._frames.put(None)


class _Watchdog:
    """A thread that kills a child whose job passes a limit. `verdict` then says which."""

    def __init__(self, seconds: float, megabytes: float) -> None:
        # This is imported before the job starts, which would otherwise run unwatched meanwhile.
        import psutil

        self._psutil = psutil
        self._seconds, self._megabytes = seconds, megabytes
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._process: Any = None
        self.verdict: LimitError | None = None

    def watch(self, child: _Child, pid: int) -> None:
        """On Windows the job's `pid` may not be the child's, which is then only a launcher."""
        clock = _Clock(self._seconds, time.perf_counter())
        with suppress(self._psutil.Error):
            self._process = self._psutil.Process(pid)
        # A new thread would not know whether to name the flag or the keyword.
        too_late = out_of_time(self._seconds)
        if clock.has_run_out:  # a quick job could otherwise win a race with the thread
            raise too_late
        arguments = (child, clock, too_late)
        self._thread = threading.Thread(target=self._run, args=arguments, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join()

    def is_child_lean(self) -> bool:
        return not self.verdict and 0 < self._memory() < _MAX_IDLE_BYTES

    def _run(self, child: _Child, clock: _Clock, too_late: DeadlineError) -> None:
        allowed = self._memory() + self._megabytes * 2**20
        while not self._stopping.wait(min(self._seconds, _POLL_SECONDS)):
            if clock.has_run_out:
                self.verdict = too_late
            elif allowed < math.inf and self._memory() > allowed:
                cause = f"the search needs more than {self._megabytes:g} MB"
                self.verdict = MemoryLimitError(f"the answer is unknown: {cause}")
            if self.verdict:
                child.process.kill()
                return

    def _memory(self) -> int:
        """The bytes that the child holds, which are none once it has died."""
        try:
            return int(self._process.memory_info().rss) if self._process else 0
        except self._psutil.Error:
            return 0


# The idle children, by the id of their parent: a fork of this process must not use them.
_idle: defaultdict[int, list[_Child]] = defaultdict(list)


def _idle_child() -> _Child | None:
    with suppress(IndexError):
        while (child := _idle[os.getpid()].pop()).process.poll() is not None:
            child.kill()
        return child
    return None


def _keep(child: _Child) -> None:
    if len(_idle[os.getpid()]) < _MAX_IDLE_CHILDREN:
        _idle[os.getpid()].append(child)
    else:
        child.kill()


@atexit.register
def _kill_idle_children() -> None:
    while child := _idle_child():
        child.kill()
