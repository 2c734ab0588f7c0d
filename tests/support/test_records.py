import pickle
from dataclasses import replace

import pytest

from refasp.support.records import Record


class Point(Record):
    x: int
    y: int = 0


class Size(Record):
    x: int
    y: int


def test_records_are_equal_by_class_and_fields():
    assert len({Point(1), Point(1, 0), Point(y=0, x=1), pickle.loads(pickle.dumps(Point(1)))}) == 1
    assert Point(1, 2) != Point(2, 1)
    assert Point(1, 2) != Size(1, 2)


def test_a_record_is_replaced_and_never_changed():
    assert replace(Point(1, 2), y=3) == Point(1, 3)
    with pytest.raises(AttributeError):
        Point(1).x = 2
    with pytest.raises(TypeError):
        Point(1, z=2)
