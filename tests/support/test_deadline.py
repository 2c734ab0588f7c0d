"""Each endless search here would hang the suite if the deadline did not end it."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from refasp import InputError, LimitError, RefaspWarning
from refasp.support import deadline, progress
from refasp.support.errors import warn


def ground_for_ever():
    from clingo import Control

    yield os.getpid()
    control = Control()
    control.add("n(1..2000). :- n(A), n(B), n(C), n(D), A+B+C+D < 0.")
    control.ground([("base", [])])


def cut_off(search):
    found = []
    with pytest.raises(deadline.DeadlineError, match=r"unknown.*after 2 s"):
        found.extend(deadline.stream(search, 2))
    return found


def is_running(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def test_grounding_ends_in_every_thread_and_keeps_what_was_found():
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(cut_off, [ground_for_ever] * 3))
    assert [is_running(child) for (child,) in results] == [False] * 3


def test_a_caller_that_stops_early_leaves_no_process():
    items = deadline.stream(lambda: (os.getpid() for _ in count()), 1000)
    child = next(items)
    items.close()
    assert not is_running(child)


def test_notes_warnings_and_errors_reach_the_caller():
    def search():
        progress.note("half way")
        warn("doubtful")
        raise InputError("wrong", "mend it")

    notes = []
    with (
        progress.listening(notes.append),
        pytest.warns(RefaspWarning, match="doubtful"),
        pytest.raises(InputError, match="wrong; mend it"),
    ):
        deadline.call(search, 100)
    assert notes == ["half way"]


def test_a_search_that_is_killed_has_no_answer():
    with pytest.raises(LimitError, match="killed"):
        deadline.call(lambda: os.kill(os.getpid(), signal.SIGKILL), 100)


def test_one_search_may_limit_another():
    assert deadline.call(lambda: deadline.call(lambda: 6 * 7, 100), 100) == 42
