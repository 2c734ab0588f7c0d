"""Finding or making an interpreter that has the dependencies. Standard library only.

This runs twice before every command, so it does without pathlib and configparser, whose imports
would take a tenth of a small command's time.
"""

import operator
import os
import sys
from itertools import dropwhile, takewhile

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
VENV = os.path.join(ROOT, ".venv")

_PYTHON = os.path.join(VENV, "bin", "python")
# What has been installed, a requirement to a line. It is written last, so a setup that
# was interrupted is done again.
_RECORD = os.path.join(VENV, "refasp-requirements.txt")

_DISTRIBUTION = r"([\w.]+)-([0-9][^-]*).*\.(?:dist|egg)-info"
_BOUND = r"([<>=!~]+)([^,]+)"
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
        _fail("refasp needs Python 3.11 or later")
    wanted = _requirements(extra)
    if not _venv_has(wanted):
        # The checks' results depend on the tools' versions, so they always get the venv.
        if extra is None and _are_met(wanted, sys.path):
            return
        _install(wanted)
    if os.path.realpath(sys.prefix) != os.path.realpath(VENV):
        os.execv(_PYTHON, [_PYTHON, *sys.argv])


def _requirements(extra: str | None) -> set[str]:
    return _listed("install_requires") | (_listed(extra) if extra else set())


def _listed(key: str) -> set[str]:
    """The words of a value in setup.cfg, which goes on for as long as lines are indented."""
    with open(os.path.join(ROOT, "setup.cfg"), encoding="utf-8") as file:
        first, *later = dropwhile(lambda line: not line.startswith(f"{key} ="), file)
    indented = takewhile(lambda line: line[0].isspace(), later)
    return set("".join([first.removeprefix(f"{key} ="), *indented]).split())


def _are_met(requirements: set[str], folders: list[str]) -> bool:
    """Whether the packages that an import would find have versions that setup.cfg allows."""
    import re

    versions = _versions(folders)
    for requirement in requirements:
        version = versions.get(_normalised(re.split(_BOUND, requirement)[0]))
        if version is None:
            return False
        for sign, bound in re.findall(_BOUND, requirement):
            if sign not in _COMPARISONS or not _COMPARISONS[sign](version, _release(bound)):
                return False
    return True


def _versions(folders: list[str]) -> dict[str, tuple[int, ...]]:
    """Read from the names of the packages' records, as importlib.metadata is slow to import."""
    import re

    versions: dict[str, tuple[int, ...]] = {}
    for folder in folders:
        for entry in os.listdir(folder) if os.path.isdir(folder) else ():
            if match := re.fullmatch(_DISTRIBUTION, entry):
                versions.setdefault(_normalised(match[1]), _release(match[2]))
    return versions


def _normalised(name: str) -> str:
    import re

    return re.sub(r"[-_.]+", "_", name).lower()


def _release(version: str) -> tuple[int, ...]:
    """The leading numbers, padded so that 3.9 equals 3.9.0."""
    import re

    numbers = re.split(r"[^0-9.]", version)[0].rstrip(".").split(".")
    return (*map(int, numbers), 0, 0, 0)[:4]


def _installed() -> set[str]:
    if not (os.path.exists(_RECORD) and os.path.exists(_PYTHON)):
        return set()
    with open(_RECORD, encoding="utf-8") as record:
        return set(record.read().split())


def _venv_has(wanted: set[str]) -> bool:
    return wanted <= _installed()


def _install(wanted: set[str]) -> None:
    import fcntl
    import subprocess
    from pathlib import Path

    def run(*command: str | Path) -> None:
        subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)

    try:
        with open(Path(ROOT, ".venv.lock"), "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # another command may be installing too
            if _venv_has(wanted):
                return
            print(f"refasp: installing dependencies into {VENV}", file=sys.stderr)
            kept = _installed()
            if not kept:
                run(sys.executable, "-m", "venv", VENV)
            run(
                _PYTHON,
                "-m",
                "pip",
                "install",
                "--quiet",
                "--disable-pip-version-check",
                *sorted(wanted),
            )
            # As pip does for what it installs. It saves a tenth of a second at each start.
            subprocess.call([_PYTHON, "-m", "compileall", "-qq", Path(ROOT, "refasp")])
            Path(_RECORD).write_text("\n".join(sorted(kept | wanted)) + "\n")
    except (OSError, subprocess.CalledProcessError) as error:
        reason = error.strerror if isinstance(error, OSError) else "see the messages above"
        _fail(
            f"cannot set up {VENV} ({reason}); `pip install {ROOT}` in an environment of your own"
        )
    except KeyboardInterrupt:
        sys.exit(130)


def _fail(message: str) -> None:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)
