"""Mapping a function over independent jobs: here, on several cores, or on a Dask cluster."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from refasp.support.errors import InputError, LimitError, RefaspWarning
from refasp.support.jobs import CrashError, call_each
from refasp.support.quantities import check_whole
from refasp.support.wording import is_command_line, on_command_line, option

T = TypeVar("T")
R = TypeVar("R")

_CONNECTION_SECONDS = 10


class Workers(NamedTuple):
    jobs: int = 1
    scheduler: str | None = None

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """The results in order. A job may run twice, so it must be pure, and it must pickle."""
        if self == SERIAL:
            yield from map(function, items)
            return
        job = partial(_recorded, function, is_command_line.get())
        results = (
            _on_cluster(job, items, self.scheduler)
            if self.scheduler
            else _on_cores(job, items, self.jobs)
        )
        for result, messages in results:
            for message in messages:
                warnings.warn(message, RefaspWarning, stacklevel=2)
            yield result


SERIAL = Workers()


def _recorded(function: Callable[[T], R], names_flags: bool, item: T) -> tuple[R, list[str]]:
    """The result, and the warnings that belong on the user's terminal and not a worker's."""
    with warnings.catch_warnings(record=True) as caught, on_command_line(names_flags):
        warnings.simplefilter("always", RefaspWarning)
        result = function(item)
    return result, [str(each.message) for each in caught if each.category is RefaspWarning]


def _on_cores(job: Callable[[T], R], items: Iterable[T], cores: int) -> Iterator[R]:
    check_whole("jobs", cores, 1)
    try:
        yield from call_each([partial(job, item) for item in items], cores)
    except CrashError:
        remedy = f"use fewer {option('jobs')}"
        raise LimitError("a worker was killed, perhaps for memory", remedy) from None


def _on_cluster(job: Callable[[T], R], items: Iterable[T], address: str) -> Iterator[R]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        cause = f"{option('scheduler')} needs Dask"
        raise InputError(cause, "install refasp's `dask` extra") from None
    try:
        client = Client(address, timeout=_CONNECTION_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {address}", "check the address") from None
    with client:
        # Dask would look inside an argument for tasks of its own, but not inside a partial.
        futures = [client.submit(partial(job, item), pure=False) for item in items]
        try:
            yield from (future.result() for future in futures)
        except KilledWorker:
            raise LimitError("one job killed every worker that ran it", "add memory") from None
