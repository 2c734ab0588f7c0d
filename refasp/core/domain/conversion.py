"""Writing a domain in another format, but only if it reads back with the same Z."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, TypeAlias, assert_never, get_args

from refasp.core.domain import json_format
from refasp.core.domain.options import Options
from refasp.core.domain.points import POINT_NOUNS
from refasp.core.domain.scene import Domain
from refasp.support import progress
from refasp.support.errors import InputError, RefaspWarning, warn
from refasp.support.files import decode
from refasp.support.names import shown

Format: TypeAlias = Literal["lp", "json", "csv", "ttl"]

_USE_JSON = "convert to json instead, which holds any domain"
_AS_IT_IS = Options(require_target=False)


def convert(domain: Domain, to: Format) -> str:
    if to not in get_args(Format):
        raise InputError(f"there is no format {to!r}", f"choose from {', '.join(get_args(Format))}")
    if to in ("csv", "ttl") and (domain.ternaries or domain.target_arity == 2):
        what = "a relation of three places" if domain.ternaries else "a target of pairs"
        raise InputError(f"{to} cannot hold {what}, so Z would change", _USE_JSON)
    match to:
        case "json":
            return json_format.write(domain)
        case "lp":
            from refasp.core.domain.formats.asp import asp_format

            _check_names(domain, to)
            return asp_format.write(domain)
        case "csv":
            from refasp.core.domain.formats.tables import csv_format

            _check_names(domain, to)
            text = _checked(replace(domain, lexicon={}), to, csv_format.write(domain), _read_csv)
            if domain.lexicon:
                warn("csv has no place for the lexicon, which was left out; the others keep it")
            return text
        case "ttl":
            from refasp.core.domain.formats.rdf import turtle

            return _checked(domain, to, turtle.write(domain), _read_turtle)
        case _:
            assert_never(to)


def _check_names(domain: Domain, to: Format) -> None:
    """Reading a file changes a carriage return, and refuses a NUL."""
    groups = [
        domain.objects,
        domain.relations,
        domain.ternaries,
        *domain.properties,
        *domain.words(),
    ]
    for name in (name for group in groups for name in group):
        if "\r" in name or "\0" in name:
            raise InputError(f"{to} cannot hold the name {shown(name)}", _USE_JSON)


def _read_csv(data: bytes) -> Domain:
    from refasp.core.domain.formats.tables import csv_format

    return csv_format.read(decode(data, "csv"), "csv", _AS_IT_IS)


def _read_turtle(data: bytes) -> Domain:
    from refasp.core.domain.formats.rdf import reading

    return reading.read(data, "ttl", _AS_IT_IS)


def _checked(domain: Domain, to: Format, text: str, read: Callable[[bytes], Domain]) -> str:
    """Read the text back: that finds every loss, whatever its cause."""
    try:
        with (
            warnings.catch_warnings(action="ignore", category=RefaspWarning),
            progress.listening(lambda _: None),
        ):
            loss = _loss(domain, read(text.encode()))
    except InputError as error:
        loss = f"these names ({error.cause})"
    if loss:
        raise InputError(f"{to} cannot hold {loss}, so Z would change", _USE_JSON)
    return text


def _loss(domain: Domain, copy: Domain) -> str | None:
    if list(domain.scenes) != list(copy.scenes):
        return "these scenes"
    if lost := set(domain.objects).difference(copy.objects):
        return f"the object {shown(min(lost))}"
    for key, holders in domain.properties.items():
        if copy.properties.get(key) != holders:
            unused = "" if holders else ", which no object has"
            return f"the property {':'.join(map(shown, key))}{unused}"
    for relation, pairs in domain.relations.items():
        if copy.relations.get(relation) != pairs:
            return f"the relation {shown(relation)}"
    if domain.target_arity != copy.target_arity:
        return f"a target of {POINT_NOUNS[domain.target_arity]}s"
    return None if copy == domain else "this domain"
