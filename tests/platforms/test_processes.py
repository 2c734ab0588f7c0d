"""Ctrl-C, limits and closed pipes end a command and its children, on every system."""

import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from helpers import COMMAND

IS_WINDOWS = sys.platform == "win32"
ENDLESS = "object(o1). target(o1). p(0). p(f(X)) :- p(X)."
SILENT = "n(1..3000). :- n(A), n(B), n(C), n(D), A^B^C^D = 5000."

# Windows sends Ctrl-C to all that share a console. So this script runs the command in a console
# of their own, and presses the keys when its input ends.
KEYBOARD = """
import ctypes, signal, subprocess, sys
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
command = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=1, stderr=2)
sys.stdin.read()
ctypes.windll.kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
sys.exit(command.wait())
"""
INTERRUPTED = 130 if IS_WINDOWS else -signal.SIGINT
PIPES = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)

pytestmark = pytest.mark.slow


def start_at_a_keyboard(*arguments):
    if IS_WINDOWS:
        command = [sys.executable, "-c", KEYBOARD, *COMMAND, *arguments]
        return subprocess.Popen(command, creationflags=subprocess.CREATE_NO_WINDOW, **PIPES)
    # A test runner in the background ignores SIGINT, and would pass that on.
    heeding = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    return subprocess.Popen([*COMMAND, *arguments], **heeding, **PIPES)


def press_ctrl_c(process):
    """The command's status, and its messages."""
    if not IS_WINDOWS:
        process.send_signal(signal.SIGINT)
    messages = process.communicate(timeout=120)[1]
    return process.returncode, messages


def until(condition):
    for _ in range(2400):
        with suppress(psutil.Error):
            if outcome := condition():
                return outcome
        time.sleep(0.05)
    pytest.fail("the process never reached the expected state")


def busy_job(process):
    """The process in which the command runs a job, once that has a thread listening to it."""
    for child in psutil.Process(process.pid).children(recursive=True):
        if "jobs_child" in " ".join(child.cmdline()) and child.num_threads() > 1:
            return child
    return None


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("engine", ["forest", "models"])
def test_ctrl_c_stops_a_listing(engine):
    with start_at_a_keyboard("enumerate", "toys", "-M", "20", "--engine", engine) as process:
        process.stdout.readline()
        status, messages = press_ctrl_c(process)
    assert status == INTERRUPTED
    assert b"Traceback" not in messages


def test_ctrl_c_stops_clingo_while_it_grounds(write):
    arguments = ["count", write("d.lp", SILENT), "-M", "3", "--time-limit", "600"]
    with start_at_a_keyboard(*arguments) as process:
        job = until(lambda: busy_job(process))
        assert press_ctrl_c(process) == (INTERRUPTED, b"")
    until(lambda: has_ended(job))


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_no_job_outlives_a_command_that_is_killed(write, ending):
    command = [*COMMAND, "count", write("d.lp", SILENT), "-M", "3", "--time-limit", "600"]
    with subprocess.Popen(command, **PIPES) as process:
        job = until(lambda: busy_job(process))
        getattr(process, ending)()
        assert process.communicate(timeout=120) == (b"", b"")
    until(lambda: has_ended(job))


@pytest.mark.parametrize("engine", ["forest", "models"])
def test_a_closed_pipe_is_quiet(engine):
    command = [*COMMAND, "enumerate", "cubes", "-M", "20", "--engine", engine]
    with subprocess.Popen(command, **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read().endswith(b"forms up to complexity 20\n")
    assert process.returncode == 141


@pytest.mark.parametrize(
    ("seconds", "megabytes", "limit"),
    [(0.5, 8000, "time limit of 0.5 s"), (300, 50, "memory limit of 50 MB")],
)
def test_a_limit_stops_clingo(run, write, seconds, megabytes, limit):
    path = write("endless.lp", ENDLESS)
    result = run("count", path, "-M", 3, "--time-limit", seconds, "--memory-limit", megabytes)
    assert (result.status, result.out) == (3, "")
    assert result.err.startswith(f"{path}: error: clingo was stopped at the {limit}")


def test_several_cores_give_what_one_gives():
    command = [*COMMAND, "verify", "cubes", "stack", "-M", "5"]
    shared = subprocess.run([*command, "--jobs", "2"], capture_output=True, check=True)
    alone = subprocess.run(command, capture_output=True, check=True)
    assert (shared.stdout, shared.stderr) == (alone.stdout, alone.stderr)
