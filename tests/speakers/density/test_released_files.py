"""Files from release 0.1.0, which trained both models on labels.jsonl and printed these figures."""

from pathlib import Path

import pytest

from refasp import parse_form
from refasp.api.generation import generate
from refasp.core.logic.default import GENX
from refasp.speakers.corpora import sources

RELEASE = Path(__file__).parent / "release"
RED_CUBE = ["every", ["and", ["is", "color", "red"], ["is", "shape", "cube"]]]
NOT_BLUE = ["minus", ["the", ["is", "shape", "cube"]], ["the", ["is", "color", "blue"]]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "shares"),
    [("genx.json", [0.7261746388, 0.2738253612]), ("rerank.json", [0.8407373576, 0.1585191061])],
)
def test_a_released_model_predicts_as_it_did(name, shares):
    top = generate("cubes", model=RELEASE / name, top=2)
    assert [each.form.tree for each in top] == [RED_CUBE, NOT_BLUE]
    assert [each.probability for each in top] == pytest.approx(shares)


def test_a_released_label_file_is_read_whole():
    examples = sources.read(str(RELEASE / "labels.jsonl"), GENX)
    assert [sorted(each.counts.values()) for each in examples] == [[3, 12], [15]]


def test_what_label_wrote_in_0_2_0_is_read_whole():
    (example,) = sources.read(str(RELEASE / "labelled-0.2.0.jsonl"), GENX)
    assert example.counts == {parse_form("the(cup & on(the(table)))", example.domain): 9}
