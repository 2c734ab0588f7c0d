from itertools import combinations

import pytest

from refasp import load_domain
from refasp.core.domain.datasets.trials import Situation
from refasp.speakers.selection.classic import FullBrevity, Heuristic
from refasp.speakers.selection.selector import Settings


def values(run, *arguments):
    return {
        value for _, value in run("select", *arguments, "--format", "json").record["properties"]
    }


@pytest.mark.parametrize(
    ("order", "target", "expected"),
    [
        ("type,size,colour", "e1", "small black chair"),
        ("type,size,colour", "e2", "large chair"),
        ("type,size,colour", "e3", "desk"),
        ("type,size,colour", "e4", "small red chair"),
        ("colour,type,size", "e3", "black desk"),
        ("type,colour,size", "e2", "white chair"),
    ],
)
def test_example_1_of_the_paper(run, order, target, expected):
    arguments = ["--algorithm", "incremental", "--order", order, "--target", target]
    assert values(run, "furniture", *arguments) == set(expected.split())


@pytest.mark.parametrize(
    ("target", "powers"),
    [("e1", [1, 1, 2]), ("e2", [1, 3, 3]), ("e3", [3, 1, 2]), ("e4", [1, 1, 3])],
)
def test_table_1_of_the_paper(run, target, powers):
    result = run(
        "select", "furniture", "--algorithm", "global", "--target", target, "--format", "json"
    )
    assert result.record["powers"] == dict(zip(["type", "size", "colour"], powers, strict=True))


def test_the_type_is_said_even_if_it_is_no_help(run):
    arguments = ["furniture", "--algorithm", "incremental", "--order", "colour", "--target", "e2"]
    assert values(run, *arguments) == {"white", "chair"}


@pytest.mark.parametrize("name", ["incremental", "global"])
@pytest.mark.parametrize(
    ("distractors", "expected"),
    [("stone", "plant"), ("stone fern", "tree"), ("fern elm", "oak"), ("elm", "oak")],
)
def test_one_value_is_said_the_most_general_that_does_as_well(
    run, write, name, distractors, expected
):
    kinds = {
        "oak": ["oak", "plant", "tree"],
        "elm": ["tree", "plant"],
        "fern": ["plant"],
        "stone": ["stone"],
    }
    objects = {each: {"type": kinds[each]} for each in kinds}
    scene = {"objects": objects, "target": ["oak"], "distractors": distractors.split()}
    assert values(run, write("wood.json", scene), "--algorithm", name) == {expected}


def test_greedy_can_say_more_than_is_needed(run, write):
    removes = {"p": "123", "q": "456", "s": "1245"}
    objects = {n: {key: key for key in removes if n not in removes[key]} for n in "0123456"}
    path = write("scene.json", {"objects": objects, "target": ["0"]})
    assert values(run, path, "--algorithm", "greedy") == {"s", "p", "q"}
    assert values(run, path, "--algorithm", "full-brevity") == {"p", "q"}


@pytest.mark.parametrize("seed", range(60))
def test_full_brevity_is_as_short_as_any_subset(random_domain, seed):
    domain = random_domain(seed, objects=9, relations=())
    own = domain.properties_of("o0")

    def left(chosen):
        return set(domain.objects[1:]).intersection(*(domain.properties[each] for each in chosen))

    subsets = (each for size in range(len(own) + 1) for each in combinations(own, size))
    shortest = next(each for each in subsets if left(each) == left(own))
    selection = FullBrevity(Settings(), {}).select(Situation(domain))
    assert (len(selection.properties), selection.distractors) == (len(shortest), left(own))


def test_the_heuristic_prefers_an_attribute_that_finishes_the_job():
    rows = {"t": "cup red big up", "a": "cup red low down", "b": "cup red big down"}
    keys = ["type", "colour", "size", "way"]
    objects = {name: dict(zip(keys, row.split(), strict=True)) for name, row in rows.items()}
    selector = Heuristic(Settings(), {"shares": zip(keys, [1, 0.9, 0.5, 0.1], strict=True)})
    selection = selector.select(Situation(load_domain({"objects": objects, "target": ["t"]})))
    assert [value for _, value in selection.properties] == ["cup", "red", "up"]
