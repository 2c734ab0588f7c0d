"""Reading a domain in the JSON format."""

from __future__ import annotations

import json
import re
from difflib import get_close_matches
from itertools import chain
from typing import Any, NamedTuple

from .errors import require
from .text import decoded, normal

DOMAIN_KEYS = {"version", "objects", "relations", "values", "target", "comment"}


class PlainDomain(NamedTuple):
    """Two files that say the same, in any order and spelling, give equal domains."""

    objects: list[str]
    properties: dict[tuple[str, str], set[str]]
    relations: dict[str, set[tuple[str, str]]]
    target: set[str]
    distractors: set[str]


def domain_document(data: bytes) -> Any:
    """A JSON file. Names are text, so a number keeps the digits that it was written with."""
    return json.loads(decoded(data), parse_int=str, parse_float=str, object_pairs_hook=unique_keys)


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require(len({normal(key) for key, _ in pairs}) == len(pairs), "a key is repeated")
    return dict(pairs)


def read_domain(document: Any) -> PlainDomain:
    is_native = isinstance(document, dict) and isinstance(document.get("objects"), dict)
    require(
        is_native, 'a domain has a JSON object of "objects", as from `refasp convert --to json`'
    )
    require(str(document.get("version", 1)) in ("1", "1.0"), "the domain's version is unknown")
    for key in document.keys() - DOMAIN_KEYS:
        meant = get_close_matches(key.casefold(), DOMAIN_KEYS - document.keys(), cutoff=0.75)
        require(not meant, f"the domain's key {key!r} looks misspelt")
    objects = entries(document["objects"])
    properties: dict[tuple[str, str], set[str]] = {}
    for attribute, values in entries(document.get("values")).items():
        properties |= {(attribute, value): set() for value in names(values)}
    for holder, attributes in objects.items():
        for attribute, values in entries(attributes).items():
            for value in names(values):
                properties.setdefault((attribute, value), set()).add(holder)
    relations = {key: pairs_of(each) for key, each in entries(document.get("relations")).items()}
    target = names(document.get("target"))
    distractors = objects.keys() - target
    if document.get("distractors") is not None:
        distractors = names(document["distractors"])
    mentioned = target.union(distractors, *chain(*relations.values()))
    require(mentioned <= objects.keys(), "the domain mentions an object that it does not declare")
    require("equal" not in relations, "the relation equal is built in")
    require(target, "the domain has no target")
    require(not target & distractors, "an object is both in the target and a distractor")
    return PlainDomain(sorted(objects), properties, relations, target, distractors)


def entries(mapping: Any) -> dict[str, Any]:
    require(isinstance(mapping, dict | None), "the domain lacks a JSON object where one is needed")
    return {name(key): value for key, value in (mapping or {}).items()}


def pairs_of(pairs: Any) -> set[tuple[str, str]]:
    listed = [] if pairs is None else pairs
    is_pairs = isinstance(listed, list) and all(isinstance(pair, list) for pair in listed)
    require(is_pairs and all(len(pair) == 2 for pair in listed), "a relation is a list of pairs")
    return {(name(source), name(end)) for source, end in listed}


def names(value: Any) -> set[str]:
    """One name or a list of them. A null is no name."""
    listed = value if isinstance(value, list) else [value]
    return {name(each) for each in listed if each is not None}


def name(value: Any) -> str:
    if isinstance(value, bool):
        return json.dumps(value)
    require(isinstance(value, str), "the domain lacks a name where one is needed")
    require(not re.search("[\ud800-\udfff]", value), "a name is not valid Unicode")
    return normal(value)
