"""A standard stream that is closed or full gives no traceback, and no status that misleads."""

import os
import subprocess
import sys

import pytest

from helpers import COMMAND

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
needs_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
# This gives a result on one stream, and a warning on the other.
WARNS = ["select", "cubes", "--algorithm", "greedy", "--order", "hue", "--format", "ascii"]


def redirected(arguments, redirection):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.slow
@pytest.mark.parametrize("redirection", ["2>&-", pytest.param("2>/dev/full", marks=needs_full)])
def test_a_lost_message_changes_neither_the_result_nor_the_status(redirection):
    done = redirected(WARNS, redirection)
    assert (done.returncode, done.stdout) == (0, "the(red & cube)\n")
    done = redirected(["count", "cubes"], redirection)
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.slow
@pytest.mark.parametrize("redirection", [">&-", pytest.param(">/dev/full", marks=needs_full)])
@pytest.mark.parametrize("arguments", [WARNS, ["--help"], ["eval", "cubes", "the(red)"]])
def test_a_lost_result_is_an_error(arguments, redirection):
    done = redirected(arguments, redirection)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("error: cannot write the output")


@pytest.mark.parametrize("arguments", [["eval", "cubes", "--forms", "-"], ["shell", "cubes"]])
def test_a_closed_input_is_not_an_empty_one(arguments):
    done = redirected(arguments, "<&-")
    assert done.returncode > 1
    assert "Bad file descriptor" in done.stderr
    assert "Traceback" not in done.stderr
