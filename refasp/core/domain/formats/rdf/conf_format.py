"""DL-Learner's configuration files, which name an ontology and the examples of a concept in it."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from refasp.core.domain.iris import CLASS_ATTRIBUTE, local_name
from refasp.core.domain.options import Options
from refasp.core.domain.scene import Domain
from refasp.support.errors import InputError, Place
from refasp.support.files import line_of

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_COMMENT = re.compile(rf"({_STRING})|//.*|/\*[\s\S]*?\*/|#.*")
_SETTING = re.compile(
    rf"""\s*(?:[\w-]+\.)*(\w+)\s*=\s*
    ({_STRING} | \{{(?:{_STRING}|[^"'{{}}])*+\}} | \[(?:{_STRING}|[^"'\[\]])*+\] | [\w.+-]+);?""",
    re.VERBOSE,
)
_ONCE = ("fileName", "positiveExamples", "negativeExamples", "classToDescribe")


class _Setting(NamedTuple):
    strings: list[str]
    place: Place


def read(
    text: str, name: str, options: Options, read_ontology: Callable[[str, Options], Domain]
) -> Domain:
    """The settings of the learning algorithm have no bearing, but for the words it may use."""
    settings = _settings(text, name)
    pairs = settings["prefixes"].strings if "prefixes" in settings else []
    prefixes = dict(zip(pairs[::2], pairs[1::2], strict=False))
    iris = {key: [_expanded(x, prefixes) for x in each.strings] for key, each in settings.items()}
    if not iris.get("fileName"):
        remedy = 'write ks.fileName = "family.owl", since nothing is fetched'
        raise InputError("the configuration names no file of an ontology", remedy, Place(name))
    path = os.path.join(os.path.dirname(name), settings["fileName"].strings[0])
    if path.lower().endswith(".kb"):
        cause = f"{path} is in DL-Learner's own KB syntax, which is not read"
        raise InputError(cause, "export it as OWL, and name that file", settings["fileName"].place)
    if not os.path.isfile(path):
        remedy = "give its path from the folder of this file"
        raise InputError(f"cannot find the ontology {path}", remedy, settings["fileName"].place)
    return _with_allowed_words(read_ontology(path, _labelled(options, iris)), iris)


def _settings(text: str, name: str) -> dict[str, _Setting]:
    """Each setting, by its name without that of its component."""
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text).rstrip()
    settings: dict[str, _Setting] = {}
    position = 0
    while position < len(text):
        place = Place(name, line_of(text, len(text) - len(text[position:].lstrip())))
        if not (found := _SETTING.match(text, position)):
            remedy = 'write settings such as lp.positiveExamples = { "ex:a", "ex:b" }'
            raise InputError("malformed DL-Learner configuration", remedy, place)
        if found[1] in settings and found[1] in _ONCE:
            raise InputError(f"{found[1]} is set twice", "state one problem on one ontology", place)
        settings[found[1]] = _Setting([x[1:-1] for x in re.findall(_STRING, found[2])], place)
        position = found.end()
    return settings


def _expanded(name: str, prefixes: dict[str, str]) -> str:
    prefix, colon, rest = name.partition(":")
    return prefixes[prefix] + rest if colon and prefix in prefixes else name


def _labelled(options: Options, iris: dict[str, list[str]]) -> Options:
    """The options with the file's examples, unless they give a target of their own."""
    if options.gives_target:
        return options
    if "classToDescribe" in iris:
        return replace(options, target_where=list(map(local_name, iris["classToDescribe"])))
    if options.given_distractors is None:
        options = replace(options, distractors=iris.get("negativeExamples"))
    return replace(options, target=iris.get("positiveExamples"))


def _with_allowed_words(domain: Domain, iris: dict[str, list[str]]) -> Domain:
    def is_allowed(kind: str, word: str, *nouns: str) -> bool:
        def is_listed(key: str) -> bool:
            names = (domain.rdf.aliases.get((kind, iri), local_name(iri)) for iri in iris[key])
            return word in names

        ignored = [f"ignored{noun}" for noun in nouns if f"ignored{noun}" in iris]
        allowed = [f"allowed{noun}" for noun in nouns if f"allowed{noun}" in iris]
        return not any(map(is_listed, ignored)) and all(map(is_listed, allowed))

    properties = {
        (attribute, value): holders
        for (attribute, value), holders in domain.properties.items()
        if (
            is_allowed("class", value, "Concepts")
            if attribute == CLASS_ATTRIBUTE
            else is_allowed("attribute", attribute, "DataProperties")
        )
    }
    relations = {
        relation: pairs
        for relation, pairs in domain.relations.items()
        if is_allowed("relation", relation, "Roles", "ObjectProperties")
    }
    return replace(domain, properties=properties, relations=relations)
