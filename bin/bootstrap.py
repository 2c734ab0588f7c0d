"""Finding or making an interpreter that has the dependencies. Standard library only."""

# An old Python, such as the one that macOS ships, must get as far as being told that it is old.
from __future__ import annotations

import configparser
import operator
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")

# What has been installed, a requirement to a line. It is written last, so a set-up that
# was interrupted is done again.
_RECORD = VENV / "refasp-requirements.txt"
_LOCK = ROOT / ".venv.lock"

_BOUND = re.compile(r"([<>=!~]+)([^,]+)")
_COMPARISONS = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "==": operator.eq,
    "!=": operator.ne,
}


def ensure(extra: str | None = None) -> None:
    """Return in an interpreter that has the requirements, restarting the script if need be."""
    if sys.version_info < (3, 11):  # noqa: UP036
        version = sys.version.split()[0]
        _fail(f"refasp needs Python 3.11 or later, and this is {version}; run it with a newer one")
    wanted = requirements(extra)
    if not wanted <= _installed():
        # The checks' results depend on the tools' versions, so they always get the venv.
        if extra is None and all(map(is_met, wanted)):
            return
        _set_up(wanted)
    if not VENV.samefile(sys.prefix):
        _restart()


def requirements(extra: str | None = None) -> set[str]:
    """What setup.cfg says that refasp needs, with one of its extras if one is named."""
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    listed = setup["options"]["install_requires"].splitlines()
    if extra:
        listed += setup["options.extras_require"][extra].splitlines()
    return set(filter(None, listed))


def is_met(requirement: str) -> bool:
    """Whether the package that an import would find has a version that the requirement allows."""
    from importlib import metadata

    try:
        version = _release(metadata.version(_BOUND.split(requirement)[0]))
    except metadata.PackageNotFoundError:
        return False
    return all(
        sign in _COMPARISONS and _COMPARISONS[sign](version, _release(bound))
        for sign, bound in _BOUND.findall(requirement)
    )


def _release(version: str) -> tuple[int, ...]:
    """The leading numbers of a version, padded so that 3.9 equals 3.9.0."""
    numbers = re.split(r"[^0-9.]", version)[0].rstrip(".").split(".")
    return (*map(int, numbers), 0, 0, 0)[:4]


def _installed() -> set[str]:
    if not (_RECORD.exists() and PYTHON.exists()):
        return set()
    return set(_RECORD.read_text("utf-8").splitlines())


def _set_up(wanted: set[str]) -> None:
    remedy = f"run `pip install {ROOT}` in an environment of your own"
    try:
        with _locked():
            if not wanted <= _installed():  # another command may have done it meanwhile
                _install(wanted)
    except OSError as error:
        _fail(f"cannot set up {VENV} ({error.strerror or error}); {remedy}")
    except subprocess.CalledProcessError as error:
        print(error.output.rstrip(), file=sys.stderr)
        _fail(f"cannot set up {VENV} (see the messages above); {remedy}")
    except KeyboardInterrupt:
        sys.exit(130)


def _install(wanted: set[str]) -> None:
    print(f"refasp: installing dependencies into {VENV}, once", file=sys.stderr, flush=True)
    kept = _installed()
    if not kept:
        _run_quietly(sys.executable, "-m", "venv", VENV)
    _run_quietly(PYTHON, "-m", "pip", "install", "--quiet", "--no-input", *sorted(wanted))
    # pip compiles what it installs, and so do we. It saves a tenth of a second at each start.
    subprocess.call([PYTHON, "-m", "compileall", "-qq", ROOT / "refasp"])
    _RECORD.write_text("".join(f"{each}\n" for each in sorted(kept | wanted)), "utf-8")


def _run_quietly(*command: str | Path) -> None:
    """Run a command, and keep its output for the error that is raised if it fails."""
    subprocess.check_output(
        command, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT, text=True, errors="replace"
    )


@contextmanager
def _locked() -> Iterator[None]:
    """Wait until no other command is setting up.

    SQLite has the standard library's only lock that works on every system, and that is released
    when its holder is killed.
    """
    import sqlite3

    _LOCK.touch()
    with closing(sqlite3.connect(_LOCK, timeout=0.2)) as lock:
        while not lock.in_transaction:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise OSError(f"{_LOCK.name}: {error}") from None
        yield


def _restart() -> NoReturn:
    """Run the same script, with the same arguments, in the venv."""
    command = [str(PYTHON), *sys.argv]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, which decides what it means.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _fail(message: str) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)
