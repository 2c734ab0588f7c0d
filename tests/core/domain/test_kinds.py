import pytest

from refasp import RefaspWarning, load_domain
from refasp.core.domain.kinds import kinds_of


def kinds(columns, **rest):
    count = len(next(iter(columns.values())))
    objects = {f"o{n}": {name: each[n] for name, each in columns.items()} for n in range(count)}
    return kinds_of(load_domain({"objects": objects, "target": ["o0"], **rest}))


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("Type", ["widget", "gadget"], "noun"),
        ("what", ["dog", "cat", "okapi"], "noun"),
        ("vehicle_type", ["van", "tram"], "noun"),
        ("object_color", ["ecru", "taupe"], "colour"),
        ("paint", ["dark blue", "red", "ecru"], "colour"),
        ("roofColour", ["red", "grey"], "quality"),
        ("a1", ["small", "big"], "size"),
        ("size", ["38", "40.5"], "measure"),
        ("price", ["1e3", "-2", "unknown"], "measure"),
        ("x-dimension", ["1", "0"], "position"),
        ("where", ["left", "right"], "position"),
        ("orientation", ["left", "right"], "quality"),
        ("hasWings", ["1", "0"], "feature"),
        ("has_label", ["Yes", "no"], "feature"),
        ("class", ["true", "false"], "feature"),
        ("order_id", ["17", "18"], "identifier"),
        ("tag", [f"k{n}" for n in range(20)], "identifier"),
        ("material", ["clay", "steel"], "quality"),
        ("…", ["clay", "steel"], "quality"),
    ],
)
def test_a_kind_is_told_from_the_name_the_values_or_their_spread(name, values, kind):
    assert kinds({name: values}) == {name: kind}


def test_a_qualified_type_is_no_noun_beside_a_plain_one():
    columns = {"fuel_type": ["gas", "oil"], "type": ["van", "tram"]}
    assert kinds(columns) == {"fuel_type": "quality", "type": "noun"}


def test_a_domain_may_state_a_kind():
    columns = {"type": ["a", "b"], "q": ["c", "d"]}
    lexicon = {"type": {"kind": "identifier"}, "q": {"kind": "color"}}
    assert kinds(columns, lexicon=lexicon) == {"type": "identifier", "q": "colour"}


def test_an_unknown_kind_gets_a_warning():
    with pytest.warns(RefaspWarning, match="did you mean noun"):
        assert kinds({"q": ["c", "d"]}, lexicon={"q": {"kind": "nuon"}}) == {"q": "quality"}
