"""Other tools on scene 135. docs/benchmarks.md says where their job differs from ours."""

import sys
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Figure, measure, refasp, scratch_file

_SECONDS = 20
_PEERS = ROOT / "benchmarks" / "peers"


def figures(corpora: Path) -> Iterator[Figure]:
    scene = f"{corpora / 'genx'}:135"
    ours = refasp("enumerate", scene, "-M", 11)
    yield Figure("refasp, `enumerate -M 11`", ours.rate, "forms/s")
    for pruning in ("off", "on"):
        run = measure([sys.executable, _PEERS / "sygus.py", scene, pruning, _SECONDS])
        yield Figure(f"cvc5 SyGuS in {_SECONDS} s, pruning {pruning}", run.lines, "terms")

    listing = refasp("enumerate", scene, "-M", 8, "--format", "json", keep=True)
    forms = scratch_file("forms.jsonl", listing.tail)
    audit = refasp("verify", scene, "-M", 8, "--forms", forms)
    what = f"reading and evaluating {listing.lines:,} forms"
    yield Figure(f"refasp, `verify --forms`: {what}", listing.lines / audit.seconds, "forms/s")
    run = measure([sys.executable, _PEERS / "first_order.py", scene, forms])
    assert run.lines == listing.lines
    yield Figure("nltk.sem: the same forms", run.rate, "forms/s")
