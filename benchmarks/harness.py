"""Timing whole processes, and the figures that a group of benchmarks reports."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]

_SCRATCH = tempfile.TemporaryDirectory()


class Run(NamedTuple):
    """`first` is the time until the first output, and `tail` the end of it, or all if kept."""

    seconds: float
    first: float
    megabytes: float
    lines: int
    tail: str

    @property
    def rate(self) -> float:
        return self.lines / self.seconds


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def is_met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)


def scratch_file(name: str, text: str) -> Path:
    """A file that lasts until the benchmark ends."""
    path = Path(_SCRATCH.name, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def refasp(*arguments: object, repeats: int = 1, status: int = 0, keep: bool = False) -> Run:
    """The run of median time."""
    command = [sys.executable, ROOT / "bin" / "refasp", *arguments]
    return sorted(measure(command, status, keep) for _ in range(repeats))[repeats // 2]


def measure(command: Sequence[object], status: int = 0, keep: bool = False) -> Run:
    """Run a command to its end, reading all its output. Any other status stops the benchmark."""
    words = list(map(str, command))
    start, first, lines, tail = time.perf_counter(), None, 0, b""
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(words, stdout=subprocess.PIPE, stderr=log) as child,
    ):
        assert child.stdout
        peak = _PeakMemory(child.pid)
        while chunk := os.read(child.stdout.fileno(), 2**20):
            first = first or time.perf_counter() - start
            lines += chunk.count(b"\n")
            tail = (tail if keep else tail[-4096:]) + chunk
        _, code, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        peak.has_ended.set()
        if os.waitstatus_to_exitcode(code) != status:
            log.seek(0)
            sys.exit(f"failed: {' '.join(words)}\n{log.read().decode(errors='replace')}")
    megabytes = max(peak.bytes, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)) / 2**20
    return Run(seconds, first or seconds, megabytes, lines, tail.decode(errors="replace"))


class _PeakMemory:
    """What a process and its children hold together. The system's own figure is for one process."""

    def __init__(self, pid: int) -> None:
        self.bytes = 0
        self.has_ended = threading.Event()
        threading.Thread(target=self._watch, args=(pid,), daemon=True).start()

    def _watch(self, pid: int) -> None:
        import psutil

        while not self.has_ended.wait(0.1):
            with suppress(psutil.Error):
                parent = psutil.Process(pid)
                family = [parent, *parent.children(recursive=True)]
                self.bytes = max(self.bytes, sum(each.memory_info().rss for each in family))


def family_as_json(folder: Path, problem: str) -> Path:
    target = "--target-file", folder / f"{problem}.pos.txt"
    run = refasp("convert", folder / "family.owl", *target, "--to", "json", keep=True)
    return scratch_file(f"{problem}.json", run.tail)
