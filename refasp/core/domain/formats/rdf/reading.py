"""An ontology as a domain: individuals are objects, and classes and data values properties."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from refasp.core.domain import iris
from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.formats.rdf import literals
from refasp.core.domain.formats.rdf.imports import with_imports
from refasp.core.domain.formats.rdf.names import Namer
from refasp.core.domain.formats.rdf.ontology import USED, Ontology
from refasp.core.domain.formats.rdf.parsing import Dataset, Node, is_blank
from refasp.core.domain.formats.rdf.scenes import RdfScene, scenes_of
from refasp.core.domain.iris import Literal, RdfTerms
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain, Property, full_name, sorted_names
from refasp.support.errors import InputError, Place, warn
from refasp.support.names import shown
from refasp.support.progress import note
from refasp.support.wording import option

_LEXICON = ("refasp:name", "refasp:key", "refasp:text")
_OWN_WORDS = ("refasp:role", "refasp:value", "refasp:version", "refasp:called", *_LEXICON)
_MOST_NAMED = 12


def read(data: bytes, name: str, options: Options = DEFAULTS, scene: str | None = None) -> Domain:
    place = Place(name)
    dataset = with_imports(data, name, options)
    scenes = scenes_of(dataset, options, scene, place)
    if not any(each.usual for each in scenes.values()):
        remedy = "refasp describes individuals, so give it the file that has them"
        raise InputError("the ontology has no individuals", remedy, place)
    builder = _DomainBuilder(scenes, Namer(dataset, options.labels), place)
    how_to_target = f"list its individuals in a file for {option('target_file')}"
    domain = builder.draft.finish(options, place, how_to_target, builder.terms())
    _say_how_it_was_read([each.ontology for each in scenes.values()], options, place)
    _warn_of_undefined_keys(dataset, place)
    return domain


class _DomainBuilder:
    """Fills the `draft` with the scenes' objects, words and annotations."""

    def __init__(self, scenes: dict[str, RdfScene], namer: Namer, place: Place) -> None:
        self.draft: Draft[Place] = Draft(lambda origin: origin)
        self._scenes = scenes
        self._namer = namer
        self._place = place
        self._iris: dict[tuple[str, str], str] = {}
        self._aliases: dict[tuple[str, str], str] = {}
        self._literals: dict[Property, tuple[Literal, ...]] = {}
        self._members: dict[Node, list[str]] = defaultdict(list)
        self._pairs: dict[Node, list[tuple[str, str]]] = defaultdict(list)
        self._values: dict[Node, dict[Literal, list[str]]] = defaultdict(lambda: defaultdict(list))
        for scene, objects in self._add_objects().items():
            self._gather(scenes[scene].ontology, objects)
            self._add_own_annotations(scenes[scene].ontology, objects)
        for class_, name in self._names(self._members, "class").items():
            self.draft.add_property(iris.CLASS_ATTRIBUTE, name, self._members[class_], place)
        for property_, name in self._names(self._values, "attribute").items():
            self._add_values(property_, name, self._values[property_])
        for property_, name in self._names(self._pairs, "relation").items():
            self.draft.add_relation(name, self._pairs[property_], place)

    def _gather(self, ontology: Ontology, objects: dict[Node, str]) -> None:
        for class_, nodes in ontology.members.items():
            self._members[class_] += map(objects.__getitem__, nodes)
        for property_, facts in ontology.facts.items():
            if not facts:
                self._pairs.setdefault(property_, [])
            for node, end in facts:
                if isinstance(end, str):
                    self._pairs[property_].append((objects[node], objects[end]))
                else:
                    self._values[property_][end].append(objects[node])
        for property_, value in self._own(ontology, "refasp:value"):
            self._values[property_].setdefault(value, [])

    def terms(self) -> RdfTerms:
        labels, prefixes = self._namer.all_labels, self._namer.prefixes
        return RdfTerms(
            self._iris, self._aliases, self._literals, labels, self._namesakes(), prefixes
        )

    def _namesakes(self) -> dict[Node, tuple[Node, ...]]:
        others: dict[Node, set[Node]] = defaultdict(set)
        for scene in self._scenes.values():
            for node, first in scene.usual.items():
                if node != first and not is_blank(node):
                    others[first].add(node)
        return {first: tuple(sorted(nodes)) for first, nodes in others.items()}

    def _add_objects(self) -> dict[str, dict[Node, str]]:
        """For each scene, the full name of each individual."""
        usual = {node for scene in self._scenes.values() for node in scene.usual.values()}
        names = self._namer.names(usual, "object")
        self._record(names, "object")
        objects, aliases = {}, {}
        for scene, (_, namesakes) in self._scenes.items():
            for node in set(namesakes.values()):
                self.draft.add_object(names[node], self._place, scene=scene)
            within = {node: names[first] for node, first in namesakes.items()}
            objects[scene] = {node: full_name(scene, name) for node, name in within.items()}
            aliases[scene] = self._namer.aliases(within)
            self._aliases |= {("object", alias): name for alias, name in aliases[scene].items()}
        uses = Counter(alias for scene in filter(None, aliases) for alias in aliases[scene])
        for scene, own in aliases.items():
            for alias, name in own.items():
                self.draft.add_alias(full_name(scene, alias), full_name(scene, name))
                if uses.get(alias) == 1:
                    self.draft.add_alias(alias, full_name(scene, name))
        return objects

    def _names(self, nodes: Iterable[Node], kind: str) -> dict[Node, str]:
        """Class expressions, and owl:Thing and its like, are not words of the domain."""
        own = sorted(node for node in nodes if not is_blank(node) and not _is_built_in(node))
        names = self._namer.names(own, kind)
        self._record(names, kind)
        self._aliases |= {(kind, alias): x for alias, x in self._namer.aliases(names).items()}
        return names

    def _record(self, names: dict[Node, str], kind: str) -> None:
        self._iris |= {(kind, name): node for node, name in names.items() if not is_blank(node)}
        for node, label in self._namer.labels.items():
            if names.get(node, label) != label:
                self.draft.add_word(names[node], "label", label, self._place)

    def _add_values(self, property_: Node, name: str, holders: dict[Literal, list[str]]) -> None:
        # A domain that was converted to Turtle had names, and not values.
        is_exact = property_.startswith(iris.CONVERTED)
        names = (
            {x: literals.text_of(x) for x in holders} if is_exact else literals.value_names(holders)
        )
        for literal in sorted(holders, key=lambda each: (len(each.text), each.text, each.datatype)):
            key = name, names[literal]
            self._literals[key] = (*self._literals.get(key, ()), literal)
            self.draft.add_property(*key, holders[literal], self._place)

    # ---- What turtle.py adds to plain OWL ----

    def _own(self, ontology: Ontology, word: str) -> Iterator[tuple[Node, Literal]]:
        return ((node, end) for node, end in ontology.said(word) if isinstance(end, Literal))

    def _add_own_annotations(self, ontology: Ontology, objects: dict[Node, str]) -> None:
        adders = {"target": self.draft.add_target, "unlabelled": self.draft.add_unlabelled}
        for word in ontology.own_words().difference(_OWN_WORDS):
            raise self._unknown(word)
        for _, version in self._own(ontology, "refasp:version"):
            if version.text not in iris.VERSIONS:
                raise self._unknown(f"refasp:version {shown(version.text)}")
        for node, role in self._own(ontology, "refasp:role"):
            if role.text not in adders:
                raise self._unknown(f"refasp:role {shown(role.text)}")
            adders[role.text](objects.get(node, node), self._place)
        parts = [dict(self._own(ontology, word)) for word in _LEXICON]
        for entry in set().union(*parts):
            if not all(entry in each for each in parts):
                remedy = "give it a refasp:name, a refasp:key and a refasp:text"
                raise InputError("an entry of the lexicon is incomplete", remedy, self._place)
            name, key, text = (each[entry].text for each in parts)
            self.draft.add_word(name, key, text, self._place)

    def _unknown(self, what: str) -> InputError:
        cause = f"this release does not know {what}"
        return InputError(cause, "correct it, or upgrade refasp", self._place)


def _is_built_in(node: Node) -> bool:
    return node.startswith((iris.OWL, iris.RDFS, iris.XSD)) and node != f"{iris.RDFS}member"


def _say_how_it_was_read(ontologies: list[Ontology], options: Options, place: Place) -> None:
    words = {word for each in ontologies for word, pairs in each.axioms.items() if pairs}
    words |= {str(kind) for each in ontologies for _, kind in each.axioms.get("rdf:type", ())}
    axioms = f"; {'applied' if options.infer else 'not applied'}: {_listed(words & USED)}"
    world = "read as a closed world, in which what is not stated or inferred is false"
    note(f"{place}: {world}{axioms if words & USED else ''}")
    if left_out := {word for each in ontologies for word in each.left_out}:
        warn(
            f"left out, as neither a domain nor OWL 2 RL has a use for them: {_listed(left_out)}",
            place,
        )


def _warn_of_undefined_keys(dataset: Dataset, place: Place) -> None:
    """JSON-LD's own rule is to drop a key that its context does not define."""
    predicates = {predicate for graph in dataset.graphs.values() for predicate in graph}
    if keys := {shown(each) for each in predicates if not re.match(r"[\w+.-]+:", each)}:
        warn(
            f"the context does not define these keys, which are kept as they are: {_listed(keys)}",
            place,
        )


def _listed(words: Collection[str]) -> str:
    more = f" and {len(words) - _MOST_NAMED} more" if len(words) > _MOST_NAMED else ""
    return ", ".join(sorted_names(words)[:_MOST_NAMED]) + more
