"""The words of the text and ascii notations, and which property a bare one stands for."""

import re

from refasp.core.domain.iris import CLASS_ATTRIBUTE
from refasp.core.domain.kinds import CROSSES, is_yes_or_no
from refasp.core.domain.scene import Domain, Property
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Label
from refasp.core.logic.signature import arity_of, child_sorts, parameters_of
from refasp.core.logic.syntax import CONVERSE, EQUAL, NUMERAL, Declaration, Logic, Parameter
from refasp.core.notation.shorthands import shorthands
from refasp.core.notation.syntax import FormError
from refasp.support.errors import suggestion
from refasp.support.names import shown

DETERMINER_WORDS = {
    "the": "the", "The": "the", "ι": "the",
    "every": "every", "Every": "every",
    "a": "a", "A": "a", "𝒜": "a",
}  # fmt: skip
# What passes for a variable where no binder says so, as in `red(x) & cube(x)`.
VARIABLE = re.compile(r"[u-z]\d*")
CARDINALITY = re.compile(r"cardinality_(\d+)")
# A value or a relation with one of these names is printed in full, or in quotes.
_KEYWORDS = frozenset({
    *DETERMINER_WORDS, "is", "not", "neg", "and", "or", "rel", "union", "minus", "object", "card",
    "sg", "plu", EQUAL,
})  # fmt: skip
# Alone, these would not say what they are the value of.
_UNTELLING = re.compile(rf"{NUMERAL}|true|false|yes|no", re.IGNORECASE)


class Words:
    """A domain's bare words. Without a domain, the word w is the property w:w."""

    def __init__(self, domain: Domain | None, logic: Logic = GENX) -> None:
        self.domain = domain
        self.logic = logic
        self.operators = frozenset(each.name for each in logic.declarations)
        self.shorthands = shorthands(logic)
        # If a relation takes a predicate, the x of on(x) could be taken for a variable.
        self.takes_predicate = logic.has_genx_notation and any(
            each.name == "rel" and "p" in child_sorts(each, 1) for each in logic.declarations
        )
        self.aliases = domain.rdf.aliases if domain else {}
        self._by_value: dict[str, list[Property]] = {}
        values: dict[str, list[str]] = {}
        for attribute, value in domain.properties if domain else ():
            self._by_value.setdefault(value, []).append((attribute, value))
            values.setdefault(attribute, []).append(value)
        self._features = {attribute for attribute, own in values.items() if is_yes_or_no(own)}
        # A column of crosses has one property, whose word is the column's heading.
        self._crossed = {
            attribute: (attribute, own[0])
            for attribute, own in values.items()
            if len(own) == 1 and own[0] in CROSSES and self._is_unused(attribute)
        }

    def _is_unused(self, word: str) -> bool:
        relations = self.domain.relations if self.domain else ()
        is_taken = word in self._by_value or word in relations or ("class", word) in self.aliases
        return not is_taken

    def is_reserved(self, word: str) -> bool:
        if word in self.operators:
            return True
        if not self.logic.has_genx_notation:
            return word == "neg"
        return word in _KEYWORDS or CARDINALITY.fullmatch(word) is not None

    def spell(self, attribute: str, value: str) -> str:
        """One word where that reads back as this property, or else attribute:value."""
        if self.domain is None:
            word, is_clear = value, attribute == value
        elif self._crossed.get(attribute) == (attribute, value):
            word, is_clear = attribute, not _UNTELLING.fullmatch(attribute)
        else:
            is_answer = attribute in self._features and attribute != value
            is_telling = not (is_answer or _UNTELLING.fullmatch(value))
            word, is_clear = value, is_telling and self._by_value.get(value) == [(attribute, value)]
        is_variable = self.takes_predicate and VARIABLE.fullmatch(word)
        if is_clear and not (is_variable or self.is_reserved(word)):
            return shown(word)
        return f"{shown(attribute)}:{shown(value)}"

    def resolved(self, parameter: Parameter, part: Label) -> Label:
        """The domain's own name, where an ontology's IRI, prefixed name or label was written."""
        if not self.aliases or parameter.kind in ("integer", "level"):
            return part
        if parameter.kind in ("property", "category"):
            return self._resolved_property(*part)
        kind = "attribute" if parameter.kind == "measure" else parameter.kind
        sign = CONVERSE if parameter.with_converse and part[0].startswith(CONVERSE) else ""
        name = part[0].removeprefix(sign)
        return (sign + self.aliases.get((kind, name), name),)

    def _resolved_property(self, attribute: str, value: str) -> Property:
        if (attribute, value) in self._by_value.get(value, ()):
            return attribute, value
        class_ = value if attribute == CLASS_ATTRIBUTE else f"{attribute}:{value}"
        if ("class", class_) in self.aliases:
            return CLASS_ATTRIBUTE, self.aliases["class", class_]
        return self.aliases.get(("attribute", attribute), attribute), value

    def knows(self, word: str) -> bool:
        return self.domain is None or word in self._by_value or word in self._crossed

    def property(self, word: str, start: int | None) -> Property:
        meanings = self._by_value.get(word, [])
        if self.domain is None or (word, word) in meanings:
            return word, word
        if len(meanings) == 1:
            return meanings[0]
        if meanings:
            choices = " or ".join(self.spell(*meaning) for meaning in meanings)
            raise FormError(f"{shown(word)} is ambiguous", f"write {choices}", start)
        if word in self._crossed:
            return self._crossed[word]
        if ("class", word) in self.aliases:
            return CLASS_ATTRIBUTE, self.aliases["class", word]
        if word in self.domain.relations:
            raise FormError(f"{shown(word)} is a relation", self.use_of_relation(word), start)
        if own := [key for key in self.domain.properties if key[0] == word]:
            remedy = f"give it a value, as in {':'.join(map(shown, own[-1]))}"
            raise FormError(f"{shown(word)} is an attribute", remedy, start)
        leaves = (each.name for each in self.logic.declarations if is_constant(each))
        known = [*map(shown, [*self._by_value, *self._crossed, *self.domain.relations]), *leaves]
        otherwise = f"write attribute:{shown(word)} for a property that the domain lacks"
        raise FormError(f"unknown word {shown(word)}", suggestion(word, known, otherwise), start)

    def completions(self) -> list[str]:
        """How each thing that can be typed in ascii begins."""
        properties = [self.spell(*key) for key in self.domain.properties] if self.domain else []
        relations = [shown(name) for name in self.domain.relations] if self.domain else []
        if "rel" in self.shorthands:
            relations = [f"{name}(" for name in (EQUAL, *relations)]
        operators = []
        for each in self.logic.declarations:
            if found := self.shorthands.get(each.name):
                operators += re.findall(r"^\w+\(", found.ascii)
            elif is_constant(each):
                operators.append(each.name)
            else:
                operators.append(each.name + ("[" if parameters_of(each) else "("))
        return list(dict.fromkeys([*properties, *operators, *relations]))

    def use_of_relation(self, name: str) -> str:
        if "rel" in self.shorthands:
            return f"give it a set, as in {shown(name)}(a(object))"
        for each in self.logic.declarations:
            if [parameter.kind for parameter in parameters_of(each)] == ["relation"]:
                return f"make it an operator's label, as in {each.name}[{shown(name)}]"
        return f"see `refasp logic {self.logic.name}` for the operators"


def is_constant(declaration: Declaration) -> bool:
    return arity_of(declaration) == 0 and not parameters_of(declaration)
