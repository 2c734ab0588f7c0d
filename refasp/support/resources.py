"""The folders of data that ship with the package."""

from pathlib import Path


def _shipped(name: str) -> Path:
    # A wheel has the folder inside the package, and a checkout beside it.
    package = Path(__file__).resolve().parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


ENCODINGS = _shipped("encodings")
EXAMPLES = _shipped("domains")
LOGICS = _shipped("logics")
WEIGHTS = _shipped("weights")
