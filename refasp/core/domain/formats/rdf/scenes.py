"""The scenes of a dataset, each with what follows from its axioms."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from refasp.core.domain import iris
from refasp.core.domain.formats.rdf import inference
from refasp.core.domain.formats.rdf.ontology import Ontology, with_own_keywords
from refasp.core.domain.formats.rdf.parsing import DEFAULT_GRAPH, Dataset, Graph, Node, is_blank
from refasp.core.domain.options import Options, find_scene_id
from refasp.core.domain.scene import ONLY_SCENE
from refasp.support.errors import Place


class RdfScene(NamedTuple):
    """`usual` has, for each individual, the first of the names that stand for it."""

    ontology: Ontology
    usual: dict[Node, Node]


def scenes_of(
    dataset: Dataset, options: Options, wanted: str | None, place: Place
) -> dict[str, RdfScene]:
    """Each named graph that has individuals is a scene, and all other graphs hold in each."""
    named = {name: graph for name, graph in dataset.graphs.items() if name != DEFAULT_GRAPH}
    inhabitants = {
        name: Ontology(graph, dataset.bases).individuals for name, graph in named.items()
    }
    own = [name for name in named if inhabitants[name]]
    # What is said of a graph from outside is about the file, as its header is.
    headers = {*dataset.bases, *set(named).difference(*inhabitants.values())}
    shared = [graph for name, graph in dataset.graphs.items() if name not in own]
    names = iris.short_names(own)
    graphs = {name if is_blank(name) else names[name]: [named[name]] for name in own}
    options.check_single_scene(None if graphs else wanted, place)
    if wanted is not None:
        graphs = {ONLY_SCENE: graphs[find_scene_id(wanted, list(graphs), "file", place)]}
    if len(graphs) <= 1:
        graphs = {ONLY_SCENE: next(iter(graphs.values()), [])}
    scenes = {}
    for name, parts in graphs.items():
        graph = _merged([*shared, *parts])
        ontology = Ontology(with_own_keywords(graph) if options.infer else graph, headers)
        groups = inference.saturate(ontology, options.budget, place) if options.infer else []
        scenes[name] = RdfScene(ontology, _usual_names(ontology, groups, dataset))
    return scenes


def _merged(graphs: Iterable[Graph]) -> Graph:
    merged: Graph = defaultdict(list)
    for graph in graphs:
        for predicate, pairs in graph.items():
            merged[predicate] += pairs
    return merged


def _usual_names(ontology: Ontology, groups: list[set[Node]], dataset: Dataset) -> dict[Node, Node]:
    usual = {node: node for node in ontology.individuals}
    order = {node: index for index, node in enumerate(dataset.nodes)} if groups else {}
    for group in groups:
        first = min(group, key=lambda node: (is_blank(node), order[node]))
        usual |= dict.fromkeys(group, first)
    return usual
