"""Saying a form of any logic in English."""

from collections.abc import Iterator

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form, Node
from refasp.core.logic.syntax import EQUAL, Logic, Variadic
from refasp.language.saying.composer import Composer
from refasp.language.semantics import meanings
from refasp.language.semantics.shapes import Shapes
from refasp.language.semantics.values import SceneValues
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.readings.evaluator.evaluator import Evaluator


class Realiser:
    """Says forms about a domain, which decides number. With none, nouns are singular."""

    def __init__(self, domain: Domain | None, logic: Logic) -> None:
        known = domain or Domain((), {}, {}, frozenset())
        self._book = Phrasebook(known)
        self._shapes = Shapes(known, logic)
        self.signature = self._shapes.signature
        scene = SceneValues(Evaluator(known, logic))
        self._composer = Composer(scene, self._book, self._shapes)

    def say(self, node: Node) -> str:
        """A noun phrase for a description, or a verb phrase for a predicate.

        Raises InputError if an operator on truth values or pairs has no `english` option.
        """
        return self._composer.sentence(self._meaning(node))

    def guesses(self, node: Node) -> tuple[str, ...]:
        """What saying a form assumes of the names in it, and how the user can set that right."""
        found = (
            each for part in meanings.parts(self._meaning(node)) for each in self._guesses(part)
        )
        return tuple(dict.fromkeys(found))

    def _meaning(self, node: Node) -> Form:
        form = node if isinstance(node, Form) else self.signature.canonical(node)
        return self._shapes.meaning(form)

    def _guesses(self, part: Form) -> Iterator[str]:
        guess = ""
        if part.op == "is":
            guess = self._book.guess(part.label)
        elif part.op in meanings.RELATIONAL and (path := meanings.path_of(part)):
            guess = "" if path.relation == EQUAL else self._book.link(path).guess
        elif part.op in meanings.PHRASES:
            declaration = self._shapes.logic.declarations[part.label[0]]
            if declaration.templates.english is None and not isinstance(declaration, Variadic):
                yield f"the operator {declaration.name} has no english option, so is only named"
        if guess:
            yield f"{guess}; the domain's lexicon can say otherwise"
