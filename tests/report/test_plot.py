from xml.etree import ElementTree

import pytest

from refasp import InputError
from refasp.report import figures, plot
from refasp.speakers.experiments.comparison import Comparison, Score

SCORES = {"$my <model>$": {"Dice": Score(0.7, 0.1)}, "other": {"MASI": Score(0.5, 0)}}
COMPARISON = Comparison("A title", "one deviation", SCORES)


def test_names_stay_text_and_only_a_spread_has_a_bar(tmp_path):
    plot.plot([COMPARISON], str(path := tmp_path / "plot.svg"))
    texts = set(ElementTree.parse(path).getroot().itertext())
    assert {"$my <model>$", "other", "Dice", "MASI", "bars: one deviation"} <= texts
    assert path.read_text().count('id="LineCollection') == 1


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_the_extension_chooses_the_format(tmp_path, name, start):
    plot.plot([COMPARISON], str(tmp_path / name))
    assert (tmp_path / name).read_bytes().startswith(start)


def test_another_extension_is_refused():
    with pytest.raises(InputError, match="extension"):
        figures.check_path("plot.txt")
