import signal
import subprocess
import time
from pathlib import Path

import pytest

from helpers import COMMAND
from refasp.support.sandbox.budget import is_few_facts

ENDLESS = "object(o1). target(o1). p(0). p(f(X)) :- p(X)."
SILENT = "n(1..3000). :- n(A), n(B), n(C), n(D), A^B^C^D = 5000."

needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="needs /proc")


@pytest.mark.parametrize("text", [ENDLESS, SILENT])
def test_the_time_limit(run, write, text):
    path = write("endless.lp", text)
    status, out, err = run("count", path, "-M", 3, "--time-limit", 0.5, "--memory-limit", 8000)
    assert (status, out) == (3, "")
    assert err.startswith(f"{path}: error: clingo was stopped at the time limit of 0.5 s")


@needs_proc
@pytest.mark.parametrize("text", [ENDLESS, "object(1..1000000000)."])
def test_the_memory_limit(run, write, text):
    path = write("huge.lp", text)
    status, out, err = run("count", path, "-M", 3, "--memory-limit", 200, "--time-limit", 300)
    assert (status, out) == (3, "")
    assert err.startswith(f"{path}: error: clingo was stopped at the memory limit of 200 MB")


@pytest.mark.parametrize(
    "term", [f"{'f(' * 300_000}a{')' * 300_000}", "(-2147483647-1)/ -1"], ids=["deep", "division"]
)
def test_a_crash_in_clingo_is_an_error_like_any_other(run, write, term):
    path = write("crash.lp", f"object({term}).")
    status, _, err = run("count", path, "-M", 3)
    assert status in (2, 3)
    assert err.startswith(path)


def running():
    """The parent of each live process."""
    parents = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent = path.read_text().rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if state != "Z":
            parents[int(path.parent.name)] = int(parent)
    return parents


def until(condition):
    for _ in range(1200):
        if outcome := condition():
            return outcome
        time.sleep(0.05)
    pytest.fail("the process never reached the expected state")


def start(*arguments):
    return subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test runner in the background ignores SIGINT, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@needs_proc
@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_child_outlives_the_command(write, sign):
    def children():
        found = [pid for pid, parent in running().items() if parent == process.pid]
        return [pid for pid in found if b"support" in Path(f"/proc/{pid}/cmdline").read_bytes()]

    with start("count", write("d.lp", SILENT), "-M", "3", "--time-limit", "600") as process:
        (child,) = until(children)
        process.send_signal(sign)
        assert process.communicate() == (b"", b"")
    assert process.returncode == -sign
    until(lambda: child not in running())


@pytest.mark.parametrize("engine", ["forest", "models"])
def test_ctrl_c_stops_a_listing(engine):
    with start("enumerate", "toys", "-M", "20", "--engine", engine) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == -signal.SIGINT


@pytest.mark.parametrize("engine", ["forest", "models"])
def test_a_closed_pipe_is_quiet(engine):
    with start("enumerate", "cubes", "-M", "20", "--engine", engine) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read().endswith(b"forms up to complexity 20\n")
    assert process.returncode == 141


@pytest.mark.parametrize(
    ("text", "is_few"),
    [
        ('object(1..11). % p(X).\nattr((a;b),size,-3). attr(c,name,"50% :- X").', True),
        ("target((a,b)).", True),
        ("object(1..100000).", False),
        ("rel(r,1..100,1..100).", False),
        (f"p({','.join(['(a;b)'] * 30)}).", False),
        ("p(0). p(X+1) :- p(X).", False),
        ("p(1/0).", False),
        ("p(f(f(a))).", False),
        ("%* a *% p(1..1000000000).\n", False),
    ],
)
def test_only_a_few_flat_facts_need_no_process(text, is_few):
    assert is_few_facts(text) == is_few
