"""Where nothing refers, the page has the front of best fits."""

import pytest

from refasp import best_fits
from refasp.report.front import _ticks

# The target is a, b and c. Nothing tells c from f.
MUSHROOMS = """id,target,cap,stem
a,yes,red,long
b,yes,red,long
c,yes,grey,long
d,no,red,short
e,no,brown,long
f,no,grey,long
"""


@pytest.mark.parametrize(
    ("most", "ticks"), [(0, [0, 1]), (3, [0, 1, 2, 3]), (17, [0, 5, 10, 15, 20])]
)
def test_an_axis_ends_at_a_round_number(most, ticks):
    assert list(_ticks(most)) == ticks


@pytest.mark.slow
def test_each_fit_is_a_dot_and_its_errors_can_be_asked_why(report, write):
    path = write("mushrooms.csv", MUSHROOMS)
    page = report(path, "--logic", "boolean")
    assert page.texts("#front .score") == [
        "● 2 errors at complexity 1",
        "● 1 error at complexity 2",
    ]
    assert "The classes force 1 error." in page.texts("#obstacle")[0]
    first, second = (each.rect for each in page.all("#front circle"))
    assert (first["x"] < second["x"], first["y"] < second["y"]) == (True, True)
    page.click("#front circle", 1)
    best = best_fits(path, logic="boolean").fits[-1]
    (wrong,) = best.wrongly_included | best.wrongly_excluded
    assert page.texts("#front [open] .errors .name") == [wrong]
    page.click("#front [open] .errors .pick")
    assert page.texts("#subject .name") == [wrong]
    assert page.texts("#verdict")[0].endswith("That is an error.")
    for width in (320, 390, 1280):
        page.resize(width)
        assert page.faults() == []
