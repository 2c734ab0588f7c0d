#!/usr/bin/env python3
"""Measure refasp against its targets, and print a Markdown table. Status 1 if one is missed."""

import argparse
import compileall
import os
import sys
from importlib import import_module
from pathlib import Path

from harness import ROOT, Figure

sys.path[1:1] = [str(ROOT), str(ROOT / "bin")]

import bootstrap  # noqa: E402

# Each module in groups/ has a function `figures(corpora)`.
GROUPS = sorted(path.stem for path in (ROOT / "benchmarks" / "groups").glob("*.py"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds the corpora")
    parser.add_argument("groups", nargs="*", help=f"default: all of {', '.join(GROUPS)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups).difference(GROUPS):
        parser.error(f"there is no group {min(unknown)}")
    names = arguments.groups or GROUPS
    bootstrap.ensure("peers" if "peers" in names else None)
    # As pip does for what it installs.
    compileall.compile_dir(ROOT / "refasp", quiet=1)
    print(f"{os.cpu_count()} cores, Python {sys.version.split()[0]}")
    are_met = True
    for name in names:
        print(f"\n| {name} | measured | target |\n|---|--:|--:|")
        for figure in import_module(f"groups.{name}").figures(arguments.corpora):
            print(_row(figure), flush=True)
            are_met = are_met and figure.is_met
    return 0 if are_met else 1


def _row(figure: Figure) -> str:
    def amount(value: float) -> str:
        return (f"{value:,.0f}" if value >= 100 else f"{value:.3g}") + f" {figure.unit}".rstrip()

    bounds = (("≤", figure.at_most), ("≥", figure.at_least))
    target = " ".join(f"{sign} {amount(bound)}" for sign, bound in bounds if bound)
    verdict = "" if figure.is_met else " MISSED"
    return f"| {figure.what} | {amount(figure.value)} | {target}{verdict} |"


if __name__ == "__main__":
    sys.exit(main())
