"""Generating with the models of what people say."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from harness import Figure, refasp, scratch_file

# Scene 352 is among the hardest for the grammar: its labels list up to seven phrases.
_SCENES = ("122", "135", "140", "352")


def figures(corpora: Path) -> Iterator[Figure]:
    genx = corpora / "genx"
    for options, limit in (
        (("--model", "genx", "--proposer", "clingo"), 4),
        (("--model", "genx", "--proposer", "numpy"), 0.5),
        (("--model", "rerank"), 1.5),
        (("--model", "general"), 0.7),
    ):
        runs = [
            refasp("generate", f"{genx}:{scene}", "--top", 10, *options, repeats=3)
            for scene in _SCENES
        ]
        what = f"`generate {' '.join(options)} --top 10`, slowest of {len(runs)} scenes"
        yield Figure(what, max(run.seconds for run in runs), "s", at_most=limit)

    random = Random(0)
    header = ",".join(["id", *(f"a{column}" for column in range(30))])
    rows = (
        ",".join([f"o{row}", *(f"v{random.randrange(6)}" for _ in range(30))])
        for row in range(10_000)
    )
    table = scratch_file("wide.csv", "\n".join([header, *rows]))
    run = refasp("generate", table, "--target", "o7", "--model", "general", "--top", 10)
    yield Figure(
        "`generate --model general`, 10,000 rows of 30 columns", run.seconds, "s", at_most=5
    )
