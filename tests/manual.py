"""The examples in the manual, and how to run them.

A ```console block holds commands and their output, where a line `...` stands for any lines.
A block whose fence says file=NAME is written to that file. A page runs in one empty folder.
"""

import os
import re
import shlex
import subprocess
from typing import NamedTuple

from helpers import COMMAND, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

_BLOCK = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)
_COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


class Example(NamedTuple):
    command: str
    shown: str
    out: str
    err: str

    @property
    def is_right(self):
        """An example may leave out what goes to standard error."""
        lines = [line for line in self.shown.splitlines() if line not in self.err.splitlines()]
        pattern = "".join(r"(.*\n)*" if x == "..." else re.escape(x) + "\n" for x in lines)
        return bool(re.fullmatch(pattern, self.out))


def examples(page, folder):
    for name in ("bin", "domains", "encodings"):
        (folder / name).symlink_to(ROOT / name)
    status = 0
    for fence, body in _BLOCK.findall(page.read_text("utf-8")):
        if "file=" in fence:
            (folder / fence.partition("file=")[2]).write_text(body, "utf-8")
        for command, shown in _COMMAND.findall(body) if fence == "console" else ():
            script = f'refasp() {{ {shlex.join(COMMAND)} "$@"; }}; (exit {status}); {command}'
            path = os.pathsep.join([os.path.dirname(COMMAND[0]), os.environ["PATH"]])
            done = subprocess.run(
                ["bash", "-c", script],
                cwd=folder,
                env=os.environ | {"PATH": path},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
            )
            status = done.returncode
            yield Example(command, shown, done.stdout, done.stderr)
