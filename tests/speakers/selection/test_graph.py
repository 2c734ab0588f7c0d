"""Graph against an exhaustive search that shares no code with it."""

import json
import math
from itertools import combinations, permutations
from random import Random

import networkx
import pytest

from helpers import grid
from refasp import evaluate_form, load_domain
from refasp.core.domain.datasets.trials import Situation
from refasp.speakers.selection.graph import Graph, cheapest_subgraph
from refasp.speakers.selection.graph_search import SubgraphSearch
from refasp.speakers.selection.multigraphs import SceneMultigraph
from refasp.speakers.selection.selector import Settings

ODD = ['a"b\\', "<x>&amp;", "n0 -> n1;\n}", "é\x01"]


def all_edges(domain):
    loops = {(x, label, x) for label, holders in domain.properties.items() for x in holders}
    return loops | {(x, (name,), y) for name, pairs in domain.relations.items() for x, y in pairs}


def reached(edges, forward=False):
    nodes = {"o0"}
    for _ in edges:
        nodes |= {y for x, _, y in edges if x in nodes}
        nodes |= {x for x, _, y in edges if y in nodes and not forward}
    return nodes


def fitted(domain, edges):
    scene, nodes = all_edges(domain), sorted(reached(edges))
    maps = (dict(zip(nodes, x, strict=True)) for x in permutations(domain.objects, len(nodes)))
    return {m["o0"] for m in maps if all((m[x], label, m[y]) in scene for x, label, y in edges)}


def best_subgraphs(domain, forward=False):
    """The connected subgraphs that fit fewest objects, and the distractors that they leave."""
    edges = sorted(all_edges(domain))
    subsets = (each for size in range(len(edges) + 1) for each in combinations(edges, size))
    connected = [each for each in subsets if {x for x, _, _ in each} <= reached(each, forward)]
    fewest = fitted(domain, connected[-1])
    return [each for each in connected if fitted(domain, each) == fewest], fewest - {"o0"}


def select(domain, **settings):
    return Graph(Settings(**settings), {}).select(Situation(domain))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_the_cost_is_that_of_exhaustive_search(random_domain, seed):
    domain, random = random_domain(seed, objects=4 + seed % 2), Random(seed)
    subgraphs, twins = best_subgraphs(domain)
    priced = {name: random.choice([0, 0.5, 1, 3]) for name in ("type", "on", "near")}
    for costs in (dict.fromkeys(priced, 1), priced):
        selection = select(domain, costs=costs)
        assert selection.cost == min(sum(costs[e[1][0]] for e in each) for each in subgraphs)
        assert set(selection.edges) in map(set, subgraphs)
        assert selection.distractors == twins
        if selection.form:
            assert evaluate_form(domain, selection.form).value == twins | {"o0"}


@pytest.mark.parametrize("seed", range(20))
def test_longest_first_takes_the_largest_of_the_cheapest(random_domain, seed):
    domain = random_domain(seed, objects=5, relations=())
    costs = {"colour": 0, "mark": 1, "type": 1}
    own = domain.properties_of("o0")
    subsets = [each for size in range(len(own) + 1) for each in combinations(own, size)]

    def fits(chosen):
        return set(domain.objects).intersection(*(domain.properties[each] for each in chosen))

    cheapest = min(
        (sum(costs[name] for name, _ in each), -len(each), each)
        for each in subsets
        if fits(each) == fits(own)
    )
    said = set(select(domain, costs=costs, longest_first=6).properties)
    assert {each for each in own if each[0] in ("colour", "type")} <= said
    assert fits(said) == fits(own)
    assert any(
        (sum(costs[name] for name, _ in each), -len(each)) == cheapest[:2]
        and {*each, *(p for p in own if p[0] == "type")} == said
        for each in subsets
    )


def test_longest_first_goes_past_its_limit_if_it_must():
    assert select(load_domain("kitchen"), longest_first=1).is_distinguishing


@pytest.mark.parametrize("seed", range(20))
def test_costs_that_depend_on_the_edges_before(random_domain, seed):
    class Falling:
        fixed = False

        def cost(self, edge, before):
            return 1 / (1 + len(before)) + len(edge.label)

        def preference(self, edge):
            return edge

    def total(edges):
        return sum(1 / (1 + index) + len(edge[1]) for index, edge in enumerate(edges))

    domain = random_domain(seed, objects=4)
    subgraphs, _ = best_subgraphs(domain, forward=True)
    selection = SubgraphSearch(SceneMultigraph(domain), Falling(), forward=True).run()
    assert math.isclose(selection.cost, min(map(total, subgraphs)))


def test_a_graph_can_count_where_no_form_can(run):
    assert run("shortest", "twins").status == 1
    result = run("select", "twins", "--algorithm", "graph", "--format", "json")
    assert (result.status, result.record["form"], result.record["cost"]) == (0, None, 2)
    assert result.record["edges"] == [["b1", ["near"], "box1"], ["b1", ["near"], "box2"]]


@pytest.mark.slow
def test_at_the_time_limit_the_answer_is_true_and_says_so(run, write):
    random = Random(0)
    objects = {
        f"o{n}": {f"a{k}": "y" for k in range(200) if random.random() < 0.8} for n in range(60)
    }
    path = write("hard.json", {"objects": objects, "target": ["o0"]})
    result = run("select", path, "--algorithm", "graph", "--search-limit", 1.5, "--format", "json")
    assert (result.status, result.record["timed_out"]) == (3, True)
    assert "may not be the cheapest" in result.err
    assert run("eval", path, json.dumps(result.record["tree"])).status == 0


@pytest.mark.parametrize("seed", range(10))
def test_with_no_time_at_all_the_distractors_are_still_right(random_domain, seed):
    domain = random_domain(seed, edges=8)
    selection = cheapest_subgraph(domain, 1e-9)
    assert selection.timed_out
    assert fitted(domain, selection.edges) == selection.distractors | {"o0"}


def test_a_table_prices_values_before_attributes(run, write):
    table = write("costs.json", {"row": 5, "column": 0.25, "row:r0": 2})
    arguments = ["--algorithm", "graph", "--costs", table, "--format", "json"]
    assert run("select", write("grid.json", grid(3)), *arguments).record["cost"] == 2.25


@pytest.mark.parametrize(
    "text", ["", "[]", '{"a": -1}', '{"a": NaN}', '{"a": true}', '{"a": "1"}', '{"a": 1, "a": 2}']
)
def test_a_bad_table(run, write, text):
    result = run("select", "cubes", "--algorithm", "graph", "--costs", write("costs.json", text))
    assert (result.status, result.out) == (2, "")
    assert "costs.json" in result.err


@pytest.fixture
def odd_domain(write):
    objects = {name: {name: name} for name in ODD}
    relations = {ODD[2]: [ODD[:2]], "on": [ODD[:2]]}
    return write("odd.json", {"objects": objects, "relations": relations, "target": ODD[:1]})


def test_graphml_keeps_names_and_parallel_edges(run, odd_domain, tmp_path):
    scene, description = tmp_path / "scene.graphml", tmp_path / "description.graphml"
    options = ["--scene-graph", scene, "--description-graph", description]
    assert run("select", odd_domain, "--algorithm", "graph", *options).status == 0
    graph = networkx.read_graphml(scene)
    assert set(graph) == {*ODD[:3], "é\\u0001"}
    assert {edge["relation"] for edge in graph[ODD[0]][ODD[1]].values()} == {ODD[2], "on"}
    assert networkx.read_graphml(description).number_of_edges() == 1


def test_dot_keeps_names_inside_labels(run, odd_domain, tmp_path):
    run("select", odd_domain, "--algorithm", "graph", "--scene-graph", tmp_path / "scene.dot")
    lines = (tmp_path / "scene.dot").read_text("utf-8").splitlines()
    assert len(lines) == 2 + 4 + 4 + 2
    assert {r'"a\"b\\"', '"<x>&amp;amp;"', r'"n0 -> n1;\n}"'} <= {
        line.partition("label=")[2].removesuffix("];").removesuffix(", peripheries=2")
        for line in lines
    }
