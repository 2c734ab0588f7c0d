import pytest

from refasp import InputError
from refasp.speakers.experiments.folds import folds

ITEMS = list(range(40))


def decade(item):
    return item // 10


def test_each_item_is_tested_once_and_apart_from_its_group():
    made = folds(ITEMS, decade, 3, seed=0)
    assert sorted(item for _, test in made for item in test) == ITEMS
    for train, test in made:
        assert sorted(train + test) == ITEMS
        assert set(map(decade, train)).isdisjoint(map(decade, test))


def test_the_seed_decides():
    assert folds(ITEMS, str, 4, seed=1) == folds(ITEMS, str, 4, seed=1)
    assert folds(ITEMS, str, 4, seed=1) != folds(ITEMS, str, 4, seed=2)


def test_too_many_folds():
    with pytest.raises(InputError, match="2 to 4"):
        folds(ITEMS, decade, 5, seed=0)
