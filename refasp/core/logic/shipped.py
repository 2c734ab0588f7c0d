"""The logics that come with the package."""

from pathlib import Path

from refasp.support.resources import LOGICS

DEFAULT = "genx"


def shipped_logics() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LOGICS.glob("*.logic"))}
