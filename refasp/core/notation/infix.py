"""From a parse to a tree: ascii, clingo's terms, and λ-terms as textbooks and nltk spell them."""

import re
from typing import Any, NamedTuple

from refasp.core.logic.signature import arity_of, label_length, parameters_of
from refasp.core.logic.syntax import CONVERSE, EQUAL, Variadic
from refasp.core.notation import term
from refasp.core.notation.building import Builder, Part
from refasp.core.notation.syntax import (
    FormError,
    FormSyntaxError,
    Syntax,
    check_depth,
    most_telling,
    name_in,
)
from refasp.core.notation.words import CARDINALITY, DETERMINER_WORDS, VARIABLE, Words, is_constant
from refasp.support.errors import nearest
from refasp.support.names import shown
from refasp.support.wording import option

_DESCRIPTOR = re.compile(r"([ι℩𝒜]|[A-Za-z]+)\s*(\w+)")
_DESCRIPTORS = DETERMINER_WORDS | {"iota": "the", "℩": "the"}
_QUANTIFIER = re.compile(r"(?P<all>∀|\b(?:all|forall)\s+\w)|∃|\b(?:exists?|some)\s+\w")


class _Scope(NamedTuple):
    """The variable that predicates apply to here, those further out, and the depth."""

    variable: str | None
    outer: tuple[str, ...]
    depth: int

    def deeper(self, levels: int = 1) -> "_Scope":
        check_depth(self.depth + levels)
        return self._replace(depth=self.depth + levels)

    def binding(self, variable: str | None) -> "_Scope":
        return _Scope(variable, (*self.outer, self.variable or ""), self.depth)


def missing_quantifier(text: str, index: int, words: Words) -> FormError | None:
    """A better error than one of syntax at this index, if a quantifier stands there."""
    found = next((each for each in _QUANTIFIER.finditer(text) if each.end() > index), None)
    if found is None or found.start() > index:
        return None
    sign = "∀" if found["all"] else "∃"
    for each in words.logic.declarations:
        if (each.templates.text or "").startswith(sign):
            cause = f"syntax error: {words.logic.name} has {sign} only in its operators"
            return FormSyntaxError(cause, f"write {each.templates.text}", found.start())
    if found["all"]:
        natural = option("logic", "natural")
        remedy = f"{natural} has it, as all[owns](donkey), and alc as only[owns](donkey)"
    elif "rel" in words.shorthands:
        remedy = (
            f"write on(x, 𝒜(λy.table(y))); or {option('logic', 'alc')} has it, as some[on](table)"
        )
    else:
        remedy = f"{option('logic', 'alc')} has it, as some[on](table)"
    return FormError(f"{words.logic.name} has no quantifier {sign}", remedy, found.start())


class InfixReader:
    def __init__(self, words: Words, builder: Builder) -> None:
        self._words = words
        self._builder = builder
        self._build = builder.build
        self._is_lambda = words.logic.has_genx_notation
        self._functions = {term.function(op, words.logic): op for op in builder.declarations}

    def read(self, node: Syntax) -> Part:
        return self._predicate(node, _Scope(None, (), 0))

    def _predicate(self, node: Syntax, scope: _Scope) -> Part:
        """A whole form or a determiner's argument, where the variable further out is hidden."""
        return self._argument(node, scope if node.data == "binder" else scope.binding(None))

    def _argument(self, node: Syntax, scope: _Scope) -> Part:
        if node.data != "binder":
            return self._form(node, scope)
        binder, body = node.children
        part = self._form(body, scope.binding(binder[1:-1].strip()))
        if self._builder.is_set(part):
            cause = "type error: a binder expected a predicate, and got a set"
            raise FormError(cause, "delete the binder", node.start)
        return part

    def _form(self, node: Syntax, scope: _Scope) -> Part:
        start = node.start
        scope = scope.deeper()
        match node.data, node.children:
            case "conjunction" | "disjunction", children:
                return self._chain("and" if node.data == "conjunction" else "or", children, scope)
            case "negation", (_, child):
                return self._build("not", [self._form(child, scope)], start)
            case "determined", (word, child):
                return self._build(DETERMINER_WORDS[word], [self._predicate(child, scope)], start)
            case "described", (token, child):
                word, variable = _DESCRIPTOR.findall(token)[0]
                part = self._form(child, scope.binding(variable))
                return self._build(_DESCRIPTORS[word], [part], start)
            case "sets", children:
                return self._sets(children, scope)
            case "call", (word, arguments):
                return self._term_or_call(word, arguments.children, scope)
            case "labelled", (word, labels, *optional):
                arguments = optional[0].children if optional else []
                return self._operator(word, labels.children, arguments, scope)
            case "word", _:
                return self._leaf(node)
        raise FormError("a binder cannot stand here", "put it right inside a determiner", start)

    def _chain(self, op: str, children: list[Any], scope: _Scope) -> Part:
        return self._joined(op, [self._form(child, scope) for child in children], scope)

    def _joined(self, op: str, parts: list[Part], scope: _Scope) -> Part:
        """Where the logic's operator is binary, it groups from the left."""
        first, *others = parts
        declarations = self._builder.declarations.get(op, [])
        if others and all(isinstance(each, Variadic) for each in declarations):
            return self._build(op, parts, first.start)
        scope.deeper(len(others))
        for other in others:
            first = self._build(op, [first, other], first.start)
        return first

    def _sets(self, children: list[Any], scope: _Scope) -> Part:
        start = children[0].start
        differences = [sign for sign in children[3::2] if sign.type == "MINUS"]
        scope = scope.deeper(2 * len(differences))
        pending = [self._form(children[0], scope)]
        for sign, child in zip(children[1::2], children[2::2], strict=True):
            operand = self._form(child, scope)
            if sign.type == "UNION":
                pending.append(operand)
            else:
                united = self._joined("union", pending, scope)
                pending = [self._build("minus", [united, operand], start)]
        return self._joined("union", pending, scope)

    # ---- name(label, label, child, child) ----

    def _term_or_call(self, word: Syntax, arguments: list[Syntax], scope: _Scope) -> Part:
        """f(red) may have a label in one sort and a child in another, so keep each reading."""
        op, rest = self._function(word, arguments)
        declarations = self._builder.declarations.get(op, [])
        widths = {
            label_length(each)
            for each in declarations
            if arity_of(each) in (None, len(rest) - label_length(each))
        }
        is_renamed = op not in ("", _bare(word))
        if scope.variable or not (any(widths) or is_renamed):
            return self._call(word, arguments, scope)
        most = max(widths, default=0)
        last = [self._argument(each, scope) for each in rest[most:]]
        parts, errors = [], []
        for width in sorted(widths or {0}):
            try:
                label = tuple(map(term.name_of, rest[:width]))
                children = [self._argument(each, scope) for each in rest[width:most]]
                parts.append(self._build(op, children + last, word.start, label))
            except FormError as error:
                errors.append(error)
        if not parts:
            raise most_telling(errors)
        trees = {key: tree for part in parts for key, tree in part.trees.items()}
        return parts[0]._replace(trees=trees) if parts[1:] else parts[0]

    def _function(self, word: Syntax, arguments: list[Syntax]) -> tuple[str, list[Syntax]]:
        """The operator that a term begins with, or else "", and the term's other arguments."""
        keyword, first = _bare(word) or "", arguments[0]
        if first.data == "word" and (op := self._functions.get((keyword, *first.children))):
            return op, arguments[1:]
        return self._functions.get((keyword,), ""), arguments

    # ---- name[label, label](child, child) ----

    def _operator(
        self, word: Syntax, labels: list[Syntax], arguments: list[Syntax], scope: _Scope
    ) -> Part:
        op, start = ":".join(map(_text, word.children)), word.start
        declarations = self._builder.declarations.get(op, [])
        label = tuple(name for each in labels for name in _names(each))
        kinds = {parameter.kind for each in declarations for parameter in parameters_of(each)}
        if self._words.aliases and not kinds & {"property", "category"}:
            label = tuple(":".join(_names(each)) for each in labels)
        if len(label) == 1 and kinds <= {"property", "category"} and kinds:
            label = self._words.property(label[0], labels[0].start)
        self._builder.check_label_length(op, label, start)
        is_one_too_many = len(arguments) not in map(arity_of, declarations)
        if self._is_lambda and arguments and is_one_too_many:
            is_variadic = any(isinstance(each, Variadic) for each in declarations)
            if (scope.variable or not is_variadic) and self._is_variable(arguments[0], scope):
                arguments = arguments[1:]
        return self._build(op, [self._argument(each, scope) for each in arguments], start, label)

    def _is_generic(self, keyword: str | None, arguments: list[Syntax], scope: _Scope) -> bool:
        """Whether a call is to the operator of that name, with no shorthand in play."""
        declarations = self._builder.declarations.get(keyword or "", [])
        if all(map(is_constant, declarations)):
            return False
        if not (self._is_lambda and keyword in self._words.shorthands):
            return True
        if keyword == "is":
            return not scope.variable
        is_infix = self._words.shorthands[keyword].arity == 2
        return is_infix and len(arguments) >= 2 and _bare(arguments[0]) != (scope.variable or "")

    # ---- Predicates and relations ----

    def _call(self, word: Syntax, arguments: list[Syntax], scope: _Scope) -> Part:
        start, keyword = word.start, _bare(word)
        if self._is_generic(keyword, arguments, scope):
            return self._operator(word, [], arguments, scope)
        if self._is_lambda and keyword in DETERMINER_WORDS and not self._is_constant(keyword):
            parts = [self._predicate(argument, scope) for argument in arguments]
            return self._build(DETERMINER_WORDS[keyword], parts, start)
        if keyword == "card" and keyword in self._words.shorthands and len(arguments) == 1:
            return self._build("card", (), arguments[0].start, (_bare(arguments[0]) or "(…)",))
        if keyword == "not" and not self._is_constant(keyword):
            return self._build("not", [self._form(each, scope) for each in arguments], start)
        return self._predication(word, arguments, scope)

    def _predication(self, word: Syntax, arguments: list[Syntax], scope: _Scope) -> Part:
        if _bare(word) == EQUAL and self._is_variable(arguments[-1], scope):
            arguments = arguments[::-1]
        if self._is_variable(arguments[0], scope):
            if arguments[1:] or word.data == "converse":
                return self._relation(word, arguments[1:], scope)
            return self._leaf(word)
        if len(arguments) == 2 and _bare(arguments[0]):
            if self._is_lambda:
                raise _wrong_variable(arguments[0], scope)
        elif len(arguments) == 2 and scope.variable and _bare(arguments[1]) == scope.variable:
            return self._relation(word, arguments[:1], scope, is_backwards=True)
        return self._relation(word, arguments, scope)

    def _relation(
        self, word: Syntax, arguments: list[Syntax], scope: _Scope, is_backwards: bool = False
    ) -> Part:
        start, name = word.start, ":".join(_names(word))
        is_alias = ("relation", name) in self._words.aliases
        if len(word.children) == 2 and not is_alias:
            remedy = "write it alone, or with its variable"
            raise FormError("a property takes no set", remedy, start)
        domain = self._words.domain
        is_known = is_alias or name == EQUAL or (domain is not None and name in domain.relations)
        if "rel" not in self._words.shorthands:
            if is_known:
                cause = f"{shown(name)} is a relation"
                raise FormError(cause, self._words.use_of_relation(name), start)
            raise self._builder.unknown_operator(name, start)
        if is_backwards or word.data == "converse":
            name = self._converse(name, is_backwards, start)
        parts = [self._landmark(argument, scope) for argument in arguments]
        if not is_known and parts and not self._builder.is_set(parts[0]):
            self._refuse_misspelt(name, start)
        return self._build("rel", parts, start, (name,))

    def _landmark(self, node: Syntax, scope: _Scope) -> Part:
        name = _bare(node) or ""
        if name not in self._words.operators and scope.variable:
            if name == scope.variable:
                cause = f"a relation takes a set, and not {name} again"
                raise FormError(cause, f"{option('logic', 'natural')} has self[loves]", node.start)
            if (name and name in scope.outer) or VARIABLE.fullmatch(name):
                remedy = f"describe it, as in ι{name}.table({name})"
                raise FormError(f"{name} is a free variable here", remedy, node.start)
        return (
            self._argument(node, scope) if self._words.takes_predicate else self._form(node, scope)
        )

    def _converse(self, name: str, is_backwards: bool, start: int) -> str:
        if not any(
            parameters_of(each)[0].with_converse for each in self._builder.declarations["rel"]
        ):
            cause = f"{self._words.logic.name} has no converse relations"
            raise FormError(cause, f"{option('logic', 'natural')} has them", start)
        if not is_backwards:
            return name
        return name.removeprefix(CONVERSE) if name.startswith(CONVERSE) else CONVERSE + name

    def _refuse_misspelt(self, name: str, start: int) -> None:
        if self._words.takes_predicate:
            return
        others = self._words.operators.difference(self._words.shorthands, ["object"])
        if meant := nearest(name, ("the", "every", "a", "card", EQUAL, *others)):
            raise FormError(f"unknown word {shown(name)}", f"did you mean {meant}?", start)

    def _leaf(self, word: Syntax) -> Part:
        start, keyword, names = word.start, _bare(word) or "", _names(word)
        if len(names) == 2:
            return self._build("is", (), start, names)
        if keyword in self._builder.signature.inflections or self._is_constant(keyword):
            return self._build(keyword, (), start)
        if "card" in self._words.shorthands and (counted := CARDINALITY.fullmatch(keyword)):
            return self._build("card", (), start, (counted[1],))
        if not self._words.knows(keyword):
            if self._is_lambda and keyword in (*DETERMINER_WORDS, "card", "not", EQUAL):
                raise FormError(f"{keyword} needs an argument", f"write {keyword}(...)", start)
            if keyword in self._words.operators - self._words.shorthands.keys():
                return self._build(keyword, (), start)
        return self._build("is", (), start, self._words.property(names[0], start))

    def _is_constant(self, keyword: str) -> bool:
        return any(map(is_constant, self._builder.declarations.get(keyword, ())))

    def _is_variable(self, node: Syntax, scope: _Scope) -> bool:
        name = _bare(node)
        if name is None or name == scope.variable:
            return name is not None
        if name in self._words.operators and name not in scope.outer:
            return False
        looks_like_one = VARIABLE.fullmatch(name) is not None
        if name in scope.outer or (looks_like_one and scope.variable):
            raise _wrong_variable(node, scope)
        return looks_like_one


def _wrong_variable(node: Syntax, scope: _Scope) -> FormError:
    name = _bare(node)
    cause = f"{name} is not the variable of the nearest binder"
    if name not in scope.outer and VARIABLE.fullmatch(name or ""):
        cause += ", but a free variable"
    remedy = f"write {scope.variable}" if scope.variable else "add a binder, or leave it out"
    return FormError(cause, remedy, node.start)


def _bare(node: Syntax) -> str | None:
    """The text of a single word without quotes, which alone can be a keyword or a variable."""
    single = node.data == "word" and len(node.children) == 1
    return _text(node.children[0]) if single and node.children[0].type == "NAME" else None


def _names(node: Syntax) -> tuple[str, ...]:
    names = tuple(map(_text, node.children))
    return (CONVERSE + names[0],) if node.data == "converse" else names


def _text(token: Any) -> str:
    return name_in(token, token.start_pos)
