"""Finding or making an interpreter that has the dependencies. Standard library only."""

import configparser
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"

_PYTHON = VENV / "bin" / "python"
# What has been installed, a requirement to a line. It is written last, so a setup that
# was interrupted is done again.
_RECORD = VENV / "refasp-requirements.txt"


def ensure(extra: str | None = None) -> None:
    """Return in an interpreter that has the requirements, restarting the script if need be."""
    if sys.version_info < (3, 11):  # noqa: UP036
        _fail("refasp needs Python 3.11 or later")
    wanted = _requirements(extra)
    if not _venv_has(wanted):
        # The checks' results depend on the tools' versions, so they always get the venv.
        if extra is None and all(map(_is_importable, wanted)):
            return
        _install(wanted)
    if Path(sys.prefix).resolve() != VENV.resolve():
        os.execv(_PYTHON, [str(_PYTHON), *sys.argv])


def _requirements(extra: str | None) -> set[str]:
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    extras = setup["options.extras_require"][extra] if extra else ""
    return {*setup["options"]["install_requires"].split(), *extras.split()}


def _is_importable(requirement: str) -> bool:
    name = re.split(r"[<>=]", requirement)[0]
    return find_spec({"scikit-learn": "sklearn"}.get(name, name)) is not None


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
