"""Past the oracle's reach, the search from the goal is held to every value of the atlas."""

import random

import pytest

from refasp import atlas, load_domain
from refasp.api.fits import best_fits
from refasp.readings.values.fitting import search


@pytest.mark.slow
@pytest.mark.parametrize(("name", "bound"), [("alc", 8), ("genx", 9), ("natural", 7), ("alcq", 6)])
def test_a_deep_front(name, bound, monkeypatch):
    monkeypatch.setattr(search, "FREE_WORK", 10**5)
    monkeypatch.setattr(search, "FEW_VALUES", 64)
    monkeypatch.setattr(search, "FEW_PAIRS", 0)
    rng, names = random.Random(name), [f"o{n}" for n in range(24)]
    document = {
        "objects": {x: {key: "yes" for key in "ab" if rng.random() < 0.5} for x in names},
        "relations": {"on": [rng.sample(names, 2) for _ in range(30)]},
    }
    table = [(x.complexity, x.value) for x in atlas(document, bound, logic=name)]
    for size in (5, 12):
        domain = load_domain(document | {"target": rng.sample(names, size)})
        expected = []
        for complexity, errors in sorted((n, len(value ^ domain.target)) for n, value in table):
            if not expected or errors < expected[-1][1]:
                expected.append((complexity, errors))
        found = best_fits(domain, bound, logic=name)
        assert [(each.complexity, each.errors) for each in found] == expected
