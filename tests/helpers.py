"""Domains and constants that several test modules use."""

import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, str(ROOT / "bin" / "refasp")]
needs_symlinks = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows needs a privilege for them, and Wine has none"
)

CUBES = {
    "objects": {
        "o1": {"color": "red", "shape": "cube"},
        "o2": {"color": "red"},
        "o3": {"color": "blue", "shape": "cube"},
    },
    "target": ["o1"],
}
STACK = {"objects": {"o1": {}, "o2": {}}, "relations": {"on": [["o1", "o2"]]}, "target": ["o1"]}

# Z_2 … Z_9 and Z_20, from the check figures of the logic (docs/logic.md).
CHECK_FIGURES = {
    "cubes": ([0, 0, 3, 21, 99, 531, 2705, 14019], 2316868690016),
    "stack": ([0, 0, 9, 0, 117, 108, 1296, 2811], 20590511046),
    "135": ([0, 2, 0, 52, 238, 2059, 20016, 160734], 11611970461158460),
    "140": ([0, 0, 0, 8, 112, 650, 8572, 73790], 8752714896872761),
}


def grid(side, target=("r0c0",)):
    """A domain of side² classes, told apart by row and column."""
    objects = {
        f"r{row}c{column}": {"row": f"r{row}", "column": f"c{column}"}
        for row in range(side)
        for column in range(side)
    }
    return {"objects": objects, "target": list(target)}
