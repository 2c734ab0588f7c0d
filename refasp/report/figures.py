"""A matplotlib figure that goes to a file, the same each time."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from refasp.support import files
from refasp.support.errors import InputError, Place

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Without a date, the same data always give the same file.
_METADATA: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
_SETTINGS: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "refasp"}


def check_path(path: str) -> None:
    if _kind(path) not in _METADATA:
        raise InputError("a plot is a .png, .svg or .pdf file", "change the extension", Place(path))


@contextmanager
def figure(path: str, inches: tuple[float, float]) -> Iterator["Figure"]:
    """A figure to draw on, which is saved at the end."""
    check_path(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        drawn = Figure(inches, dpi=150, layout="constrained")
        yield drawn
        drawn.savefig(image := io.BytesIO(), format=_kind(path), metadata=_METADATA[_kind(path)])
    files.write_bytes(path, image.getvalue())


def _kind(path: str) -> str:
    return Path(path).suffix[1:].lower()
