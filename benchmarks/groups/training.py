"""Training the shipped models again, which takes about a quarter of an hour."""

from collections.abc import Iterator
from pathlib import Path

from harness import Figure, refasp, scratch_file


def figures(corpora: Path) -> Iterator[Figure]:
    genx = corpora / "genx"
    output = scratch_file("model.json", "")
    for recipe, limit in (("genx --refit", 15 * 60), ("rerank", 5 * 60)):
        run = refasp("train", genx, "--algorithm", *recipe.split(), "-o", output)
        yield Figure(f"`train --algorithm {recipe}`", run.seconds, "s", at_most=limit)
        yield Figure("… its memory", run.megabytes, "MB", at_most=2048)
    run = refasp("train", corpora, "--algorithm", "general", "-o", output)
    yield Figure("`train --algorithm general`, on three corpora", run.seconds, "s", at_most=60)
    run = refasp("train", genx, "--algorithm", "parser", "--all-labels", "-o", output)
    yield Figure("`train --algorithm parser --all-labels`", run.seconds, "s")
