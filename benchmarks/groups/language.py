"""English in and out, and the chart parser of nltk.ccg for comparison."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from harness import Figure, refasp, scratch_file
from refasp import enumerate_forms, load_domain
from refasp.api.counting import sample_forms
from refasp.api.language import Listener
from refasp.core.logic.default import GENX
from refasp.language.parser import Parser
from refasp.language.realiser import Realiser

_EXAMPLES = ("flags", "furniture", "kitchen", "people", "pets", "relatives", "tower", "toys")
_LIST = (
    "the green cube and red cube and blue arch and orange arch"
    " and brown triangle and red sphere and yellow cylinder"
)

# As little of our grammar as a list needs, in NLTK's notation.
_NLTK_LEXICON = r"""
    :- NP, N
    the => NP/N {\P.the(P)}
    and => (NP\NP)/NP {\y x.union(x,y)}
    and => (N\N)/N {\Q P.or2(P,Q)}
    and => ((N/N)\(N/N))/(N/N) {\G F P.or2(F(P),G(P))}
"""


def figures(corpora: Path) -> Iterator[Figure]:
    genx, output = corpora / "genx", scratch_file("labels.txt", "")
    labelling = refasp("label", genx, "-o", output)
    yield Figure("`label`, all of devtrain.txt", labelling.seconds, "s", at_most=180)
    yield Figure("… memory", labelling.megabytes, "MB")
    one = refasp("parse", "toys", "everything but the red cubes", repeats=3)
    yield Figure("`parse`, one sentence", one.seconds, "s", at_most=1)
    longest = refasp("parse", "toys", "red, " * 49 + "blue")
    yield Figure("… a list of 50 adjectives", longest.seconds, "s", at_most=5)
    yield from _against_nltk()
    yield from _saying(f"{genx}:135")
    yield from _round_trip()


def _round_trip() -> Iterator[Figure]:
    """Forms drawn uniformly from those that name a random object, or a random pair."""
    rng, kept = random.Random(0), []
    for name in _EXAMPLES:
        listener = Listener(name, logic="natural")
        say = Realiser(listener.domain, listener.logic).say
        for size in (1, 1, 2, 2):
            target = frozenset(rng.sample(listener.domain.objects, size))
            domain = replace(listener.domain, target=target)
            for form in sample_forms(domain, 8, 40, seed=rng.randrange(2**32), logic="natural"):
                best = listener.parse(say(form)).best
                kept.append(best is not None and best.value == target)
    yield Figure("random forms of natural up to complexity 8, said and parsed", len(kept), "forms")
    yield Figure("… that keep their value", 100 * sum(kept) / len(kept), "%", at_least=95)


def _saying(source: str) -> Iterator[Figure]:
    domain = load_domain(source)
    forms, start = list(islice(enumerate_forms(domain, 9), 100_000)), time.perf_counter()
    said = list(map(Realiser(domain, GENX).say, forms))
    yield Figure(
        "saying the forms of scene 135", len(said) / (time.perf_counter() - start), "forms/s"
    )


def _against_nltk() -> Iterator[Figure]:
    from nltk.ccg import chart, lexicon

    words = _LIST.split()
    entries = [f"{word} => N/N {{\\P.and2({word},P)}}" for word in sorted(set(words[1::3]))]
    entries += [f"{word} => N {{{word}}}" for word in sorted(set(words[2::3]))]
    theirs = chart.CCGChartParser(
        lexicon.fromstring(_NLTK_LEXICON + "\n".join(entries), include_semantics=True),
        chart.ApplicationRuleSet,
    )
    ours, start = Parser(load_domain("toys"), GENX), time.perf_counter()
    assert ours.parse(_LIST).readings
    middle = time.perf_counter()
    trees = sum(1 for _ in theirs.parse(words))
    end = time.perf_counter()
    yield Figure("a list of seven things, with our whole grammar", 1000 * (middle - start), "ms")
    yield Figure("… nltk.ccg, with only the words that it needs", 1000 * (end - middle), "ms")
    yield Figure("… the derivations that nltk.ccg builds", trees, "trees")
