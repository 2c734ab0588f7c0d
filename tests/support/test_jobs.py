"""Each endless search here would hang the suite if the limit did not end it."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count

import psutil
import pytest

from helpers import ROOT
from refasp import InputError, LimitError, RefaspWarning
from refasp.support import jobs, progress, wording
from refasp.support.errors import warn
from refasp.support.parallel import Workers


def ground_for_ever():
    from clingo import Control

    yield os.getpid()
    control = Control()
    control.add("n(1..2000). :- n(A), n(B), n(C), n(D), A+B+C+D < 0.")
    control.ground([("base", [])])


def cut_off(search):
    found = []
    with pytest.raises(jobs.DeadlineError, match=r"unknown.*after 2 s"):
        found.extend(jobs.stream(search, 2))
    return found


@pytest.mark.slow
def test_grounding_ends_in_every_thread_and_keeps_what_was_found():
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(cut_off, [ground_for_ever] * 3))
    assert [psutil.pid_exists(child) for (child,) in results] == [False] * 3


def test_a_caller_that_stops_early_leaves_no_process():
    items = jobs.stream(lambda: (time.sleep(0.01) or os.getpid() for _ in count()), 1000)
    child = next(items)
    items.close()
    assert not psutil.pid_exists(child)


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
        jobs.call(search, 100)
    assert notes == ["half way"]


def test_a_search_that_is_killed_has_no_answer():
    with pytest.raises(LimitError, match="killed"):
        jobs.call(lambda: psutil.Process().kill(), 100)


def test_one_search_may_limit_another():
    assert jobs.call(lambda: jobs.call(lambda: 6 * 7, 100), 100) == 42


def test_a_child_is_used_again_with_the_callers_present_surroundings(tmp_path, monkeypatch):
    def look():
        return os.getpid(), os.getcwd(), os.environ.get("COLOUR"), wording.option("search_limit")

    child, _, colour, keyword = jobs.call(look, 100)
    assert (colour, keyword) == (None, "search_limit=")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLOUR", "red")
    with wording.on_command_line():
        assert jobs.call(look, 100) == (child, str(tmp_path), "red", "--search-limit")
    assert child != os.getpid()


def test_a_job_that_prints_does_not_disturb_its_results():
    assert jobs.call(lambda: os.write(1, b"noise"), 100) == 5


def test_the_memory_limit():
    def hoard():
        return [time.sleep(0.005) or b"x" * 2**20 for _ in range(1000)][:0]

    with pytest.raises(jobs.MemoryLimitError, match="more than 20 MB"):
        jobs.call(hoard, 100, megabytes=20)


def test_a_job_in_process_stops_where_it_reads_the_clock():
    def search():
        yield os.getpid()
        while True:
            jobs.check_clock()

    items = jobs.stream(search, 0.05, in_process=True)
    assert next(items) == os.getpid()
    time.sleep(0.06)
    jobs.check_clock()
    with pytest.raises(jobs.DeadlineError, match="raise search_limit="):
        next(items)


def test_a_job_in_process_stops_between_its_items():
    with pytest.raises(jobs.DeadlineError):
        list(jobs.stream(count, 0.01, in_process=True))


def test_shared_jobs_come_back_in_order_and_leave_no_process():
    def job(number):
        time.sleep(0.1 * (number == 0))
        return number, os.getpid()

    numbers, children = zip(*jobs.call_each([partial(job, n) for n in range(9)], 2), strict=True)
    assert (numbers, len(set(children))) == (tuple(range(9)), 2)
    assert not any(map(psutil.pid_exists, children))


@pytest.mark.parametrize(
    ("fault", "error"), [(lambda: [][0], IndexError), (lambda: os._exit(1), jobs.CrashError)]
)
def test_a_shared_job_that_fails_ends_the_rest(fault, error):
    results = jobs.call_each([lambda: 1, fault, *[lambda: time.sleep(1000)] * 3], 2)
    assert next(results) == 1
    with pytest.raises(error):
        next(results)


def test_no_cores_are_refused():
    with pytest.raises(InputError, match="jobs is 0"):
        next(Workers(0).map(abs, [1]))


def test_a_script_needs_no_guard_and_its_child_ends_with_it(write):
    script = """
import os, time
from refasp.support import jobs
def wait():
    yield os.getpid()
    time.sleep(1000)
print("once")
items = jobs.stream(wait, 1000)
print(next(items), flush=True)
os._exit(0)
"""
    command, variables = [sys.executable, write("script.py", script)], {"PYTHONPATH": str(ROOT)}
    word, child = subprocess.check_output(command, env=os.environ | variables, timeout=60).split()
    assert word == b"once"
    with suppress(psutil.NoSuchProcess):
        process, end = psutil.Process(int(child)), time.monotonic() + 60
        while process.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < end
            time.sleep(0.02)
