"""Certificates of shortest forms on a wide domain, and the standalone script that checks them."""

import sys
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Figure, measure, refasp, scratch_file


def figures(corpora: Path) -> Iterator[Figure]:
    family, path = corpora / "family", scratch_file("shortest.cert.json", "")
    for problem in ("Uncle", "Aunt"):
        domain = [family / "family.owl", "--target-file", family / f"{problem}.pos.txt"]
        for logic in ("alc", "genx"):
            refasp("shortest", *domain, "--logic", logic, "--certificate", path)
            run = measure([sys.executable, ROOT / "bin" / "check-certificate", path])
            yield Figure(f"checking Family's shortest {problem} in `{logic}`", run.seconds, "s", 20)
