"""The literal reading. Each value was worked out from its definition in docs/powerset.md."""

import pytest

from helpers import grid


@pytest.mark.parametrize(
    ("domain", "form", "value"),
    [
        ("cubes", "the(red)", ["o1", "o2"]),
        ("cubes", "the(red & plu)", ["o1", "o2"]),
        ("cubes", "the(red & sg)", None),
        ("cubes", "the(red & card(2))", ["o1", "o2"]),
        ("cubes", "the(red | blue)", None),
        ("cubes", "the(~red)", ["o1", "o2", "o3"]),
        ("cubes", "every(~red & sg)", ["o3"]),
        ("cubes", "every(red)", None),
        ("cubes", "every((red | blue) & sg)", ["o1", "o2", "o3"]),
        ("cubes", "a(red & cube)", ["o1"]),
        ("cubes", "a(red)", None),
        ("cubes", "the(equal(the(red)))", ["o1", "o2"]),
        ("cubes", "every(sg & equal(the(red)))", None),
        ("cubes", "every(sg & ~equal(a(cube)))", ["o2"]),
        ("cubes", "the(red) - the(cube)", ["o2"]),
        ("cubes", "the(blue) - the(cube)", None),
        ("cubes", "the(red) + the(red & blue)", None),
        ("kitchen", "the(on(a(table)))", ["bowl", "cup1"]),
        ("kitchen", "the(on(a(object)))", None),
        ("kitchen", "the(on(the(object)))", ["bowl", "cup1", "cup2"]),
    ],
)
def test_values(run, domain, form, value):
    record = run("eval", domain, form, "--semantics", "powerset", "--format", "json").record
    assert (record["value"], record["defined"]) == (value, value is not None)
    assert record["refers"] == (value == ["o1"])


def test_too_many_objects(run, write):
    assert run("eval", write("g.json", grid(5)), "the(r0)", "--semantics", "powerset").status == 3
