"""The names that an ontology's individuals, classes and properties get, and their aliases."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

from refasp.core.domain import iris
from refasp.core.domain.formats.rdf.parsing import Dataset, Node, is_blank
from refasp.core.domain.iris import RDFS, REFASP, Literal
from refasp.support.names import normal

# In the order of preference.
_LABELS = (f"{RDFS}label", "http://www.w3.org/2004/02/skos/core#prefLabel")
_OBO = "http://purl.obolibrary.org/obo/"


class Namer:
    """`labels` has the best label of each node. If `by_label`, that is its name where it can be."""

    def __init__(self, dataset: Dataset, by_label: bool) -> None:
        self._by_label = by_label
        self.prefixes = dataset.prefixes
        self._prefixes: dict[str, list[str]] = defaultdict(list)
        for prefix, namespace in dataset.prefixes.items():
            self._prefixes[namespace].append(prefix)
        self.all_labels: dict[Node, tuple[Literal, ...]] = {}
        for predicate in _LABELS:
            for node, label in sorted(_texts(dataset, predicate), key=_preference):
                self.all_labels[node] = (*self.all_labels.get(node, ()), label)
        self.labels = {node: label_text(labels[0]) for node, labels in self.all_labels.items()}
        self._given = {node: normal(name.text) for node, name in _texts(dataset, f"{REFASP}called")}

    def names(self, nodes: Collection[Node], kind: str) -> dict[Node, str]:
        """Distinct names. A blank node is its own name."""
        blanks = set(filter(is_blank, nodes))
        reserved = iris.RESERVED.get(kind, "")
        names = iris.short_names([x for x in nodes if x not in blanks], reserved)
        names |= {node: node for node in blanks}
        wishes = (self.labels if self._by_label else {}) | self._given
        wanted = {node: wish for node, wish in wishes.items() if names.get(node, wish) != wish}
        kept = (
            name for node, name in names.items() if not (node in wanted and node in self._given)
        )
        uses = Counter([*wanted.values(), *kept, reserved])
        return names | {node: wish for node, wish in wanted.items() if uses[wish] == 1}

    def aliases(self, names: Mapping[Node, str]) -> dict[str, str]:
        """The name that each other spelling stands for, where it can stand for only one."""
        meanings: dict[str, str] = {}
        taken, ambiguous = set(names.values()), set()
        for node, name in names.items():
            for spelling in self._spellings(node, name):
                is_anothers = spelling != name and spelling in taken
                if is_anothers or meanings.setdefault(spelling, name) != name:
                    ambiguous.add(spelling)
        return {spelling: name for spelling, name in meanings.items() if spelling not in ambiguous}

    def _spellings(self, node: Node, name: str) -> Iterator[str]:
        yield from map(label_text, self.all_labels.get(node, ()))
        if node.startswith(iris.CONVERTED):
            return
        yield node
        local = name if node.endswith(f"#{name}") else iris.local_name(node)
        if local != name:
            yield local
        for prefix in self._prefixes.get(node.removesuffix(local), ()):
            yield f"{prefix}:{local}"
        if node == _OBO + local:
            yield local.replace("_", ":", 1)  # OBO's own spelling: GO:0005634


def label_text(label: Literal) -> str:
    return normal(" ".join(label.text.split()))


def _texts(dataset: Dataset, predicate: Node) -> Iterator[tuple[Node, Literal]]:
    pairs = (pair for graph in dataset.graphs.values() for pair in graph.get(predicate, ()))
    return ((node, end) for node, end in pairs if isinstance(end, Literal) and end.text.strip())


def _preference(pair: tuple[Node, Literal]) -> tuple[bool, bool]:
    """English, then a label with no language, and then the first."""
    language = pair[1].language or ""
    return language.partition("-")[0] != "en", bool(language)
