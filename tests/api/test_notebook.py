"""What Jupyter shows of each result."""

import pytest

import refasp

RED_CUBE = "ι(λx.red(x) ∧ cube(x))"


@pytest.mark.parametrize(
    ("result", "shown"),
    [
        (lambda: refasp.shortest_forms("cubes", without="every,a"), RED_CUBE),
        (lambda: refasp.shortest_forms("twins"), "no form tells b1"),
        (lambda: refasp.shortest_forms("cubes", max_complexity=3), "below complexity 4"),
        (lambda: refasp.shortest_forms("stack", logic="el"), "∃on.⊤"),
        (lambda: refasp.sample_forms("cubes", 4, 1, without="every,a"), RED_CUBE),
        (lambda: refasp.explain("cubes", "the(red)"), RED_CUBE),
        (lambda: refasp.explain("cubes", without="every,a"), RED_CUBE),
        (lambda: refasp.evaluate_form("cubes", "the(red & cube)"), RED_CUBE),
        (lambda: refasp.count_forms("cubes", 5), "24 forms in all"),
    ],
)
def test_a_result_shows_its_forms_as_text(result, shown):
    assert shown in result()._repr_html_()


def test_names_stay_text():
    scene = refasp.load_domain({"objects": {"a": {"tag": "<b>"}, "b": {}}, "target": ["a"]})
    page = refasp.shortest_forms(scene)._repr_html_()
    assert "&lt;b&gt;" in page
    assert "<b>" not in page
