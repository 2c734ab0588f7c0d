"""What happens only when a person is at the keyboard."""

import os
import re
import select
import subprocess

import pytest

from helpers import COMMAND

_COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:[34]\d|9[0-7])(?:;\d+)*m")


class Terminal:
    def __init__(self, *arguments, **environment):
        if not hasattr(os, "openpty"):
            pytest.skip("this system has no pseudo-terminals")
        self._ours, theirs = os.openpty()
        variables = {key: value for key, value in os.environ.items() if "COLOR" not in key}
        variables |= {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1", **environment}
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
        self._child = subprocess.Popen([*COMMAND, *arguments], env=variables, **streams)
        os.close(theirs)
        self.seen = ""

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def expect(self, text):
        """Read until the text appears, and forget all up to its end."""
        while text not in self.seen:
            assert self._read(), self.seen
        self.seen = self.seen.partition(text)[2]

    def finish(self):
        while self._read():
            pass
        os.close(self._ours)
        return self._child.wait()

    def _read(self):
        assert select.select([self._ours], [], [], 120)[0], self.seen
        try:
            self.seen += os.read(self._ours, 2**16).decode(errors="ignore")
        except OSError:
            return False
        return True


@pytest.mark.slow
@pytest.mark.parametrize("environment", [{}, {"NO_COLOR": "1"}])
def test_progress_shows_on_a_terminal(environment):
    terminal = Terminal("verify", "cubes", "-M", "6", **environment)
    assert terminal.finish() == 0
    assert "verifying" in terminal.seen
    assert bool(_COLOUR.search(terminal.seen)) == (not environment)


def test_progress_does_not_show_elsewhere(run):
    assert run("verify", "cubes", "-M", 6).err == ""


@pytest.mark.slow
def test_the_shell_completes_words_and_remembers_lines(tmp_path):
    for keys in (["the(cup & on(a(tab", " table", "\t)))\r"], ["\x1b[A", "table", "\r"]):
        terminal = Terminal("shell", "kitchen", XDG_STATE_HOME=str(tmp_path))
        terminal.expect("refasp>")
        terminal.type(keys[0])
        terminal.expect(keys[1])
        terminal.type(keys[2])
        terminal.expect("refers      yes")
        terminal.expect("refasp>")
        terminal.type("\x04")
        assert terminal.finish() == 0


def test_the_shell_goes_on_after_an_error():
    lines = "the(rde)\n:targt\n:target o9\n:target o1, o2\nthe(red)\n:explain the(blue)\n:quit\nred"
    done = subprocess.run([*COMMAND, "shell", "cubes"], input=lines, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("error:")) == (2, 3)
    assert re.findall(r"refers +(\w+)", done.stdout) == ["yes"]
    assert "is not in Z" in done.stdout
