"""Finding or making an interpreter that has the dependencies. Standard library only."""

import configparser
import operator
import os
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"

_PYTHON = VENV / "bin" / "python"
# What has been installed, a requirement to a line. It is written last, so a setup that
# was interrupted is done again.
_RECORD = VENV / "refasp-requirements.txt"

_DISTRIBUTION = re.compile(r"([\w.]+)-([0-9][^-]*).*\.(?:dist|egg)-info")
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
        _fail("refasp needs Python 3.11 or later")
    wanted = _requirements(extra)
    if not _venv_has(wanted):
        # The checks' results depend on the tools' versions, so they always get the venv.
        if extra is None and _are_met(wanted, sys.path):
            return
        _install(wanted)
    if Path(sys.prefix).resolve() != VENV.resolve():
        os.execv(_PYTHON, [str(_PYTHON), *sys.argv])


def _requirements(extra: str | None) -> set[str]:
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    extras = setup["options.extras_require"][extra] if extra else ""
    return {*setup["options"]["install_requires"].split(), *extras.split()}


def _are_met(requirements: set[str], folders: list[str]) -> bool:
    """Whether the packages that an import would find have versions that setup.cfg allows."""
    versions = _versions(folders)
    for requirement in requirements:
        version = versions.get(_normalised(_BOUND.split(requirement)[0]))
        if version is None:
            return False
        for sign, bound in _BOUND.findall(requirement):
            if sign not in _COMPARISONS or not _COMPARISONS[sign](version, _release(bound)):
                return False
    return True


def _versions(folders: list[str]) -> dict[str, tuple[int, ...]]:
    """Read from the names of the packages' records, as importlib.metadata is slow to import."""
    versions: dict[str, tuple[int, ...]] = {}
    for folder in folders:
        for entry in os.listdir(folder) if os.path.isdir(folder) else ():
            if match := _DISTRIBUTION.fullmatch(entry):
                versions.setdefault(_normalised(match[1]), _release(match[2]))
    return versions


def _normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def _release(version: str) -> tuple[int, ...]:
    """The leading numbers, padded so that 3.9 equals 3.9.0."""
    numbers = re.split(r"[^0-9.]", version)[0].rstrip(".").split(".")
    return (*map(int, numbers), 0, 0, 0)[:4]


def _installed() -> set[str]:
    return set(_RECORD.read_text().split()) if _RECORD.exists() and _PYTHON.exists() else set()


def _venv_has(wanted: set[str]) -> bool:
    return wanted <= _installed()


def _install(wanted: set[str]) -> None:
    import fcntl
    import subprocess

    def run(*command: str | Path) -> None:
        subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)

    try:
        with open(ROOT / ".venv.lock", "w") as lock:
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
            subprocess.call([_PYTHON, "-m", "compileall", "-qq", ROOT / "refasp"])
            _RECORD.write_text("\n".join(sorted(kept | wanted)) + "\n")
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
