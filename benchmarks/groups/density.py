"""Training the models of what people say, and generating with them."""

from collections.abc import Iterator
from pathlib import Path

from harness import Figure, refasp, scratch_file

# Scene 352 is among the hardest for the grammar: its labels list up to seven phrases.
_SCENES = ("122", "135", "140", "352")


def figures(corpora: Path) -> Iterator[Figure]:
    genx = corpora / "genx"
    for options, limit in (
        (("--model", "genx", "--proposer", "clingo"), 4),
        (("--model", "genx", "--proposer", "numpy"), 0.5),
        (("--model", "rerank"), 1.5),
    ):
        runs = [
            refasp("generate", f"{genx}:{scene}", "--top", 10, *options, repeats=3)
            for scene in _SCENES
        ]
        what = f"`generate {' '.join(options)} --top 10`, slowest of {len(runs)} scenes"
        yield Figure(what, max(run.seconds for run in runs), "s", at_most=limit)

    output = scratch_file("model.json", "")
    for recipe, limit in (("genx --refit", 15 * 60), ("rerank", 5 * 60)):
        run = refasp("train", genx, "--algorithm", *recipe.split(), "-o", output)
        yield Figure(f"`train --algorithm {recipe}`", run.seconds, "s", at_most=limit)
        yield Figure("… its memory", run.megabytes, "MB", at_most=2048)
