"""Opening a certificate's file, in any version."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from .domains import unique_keys
from .errors import require
from .logics import parse_logic
from .syntax import TRUE, PlainLogic

FORMAT, VERSION = "refasp-certificate", 3


def opened(text: str | bytes) -> dict[str, Any]:
    certificate: dict[str, Any] = json.loads(text, object_pairs_hook=unique_keys)
    format_, version = certificate["format"], certificate["version"]
    require(format_ == FORMAT and type(version) is int, "it is not a refasp certificate")
    require(1 <= version <= VERSION, "its version is unknown")
    require(certificate["sha256"] == digest(certificate), "it was altered: the checksum is wrong")
    # A key that is not checked could pass for part of what is confirmed.
    keys = {"format", "version", "sha256", "domain", "vocabulary", "bound"}
    if version == 1:
        keys |= {"counts", "classes", "nodes"}
    elif "form" in certificate:
        keys |= {"logic", "form"} | ({"errors"} & certificate.keys() if version >= 3 else set())
    else:
        keys |= {"logic", "counts", "classes", "kinds", "nodes"}
    require(certificate.keys() == keys, f"its keys are not those of version {version}")
    if version == 1:
        certificate = as_version_2(certificate)
    if version < 3 and "classes" in certificate:
        certificate["classes"] = {"1": certificate["classes"]}
    return certificate


def stated_logic(certificate: dict[str, Any], measures: Collection[str]) -> PlainLogic:
    """Before version 3, D(x) = D(y) and D(x) != D(y) were false unless D was a measure."""
    logic = parse_logic(certificate["logic"])
    if certificate["version"] >= 3:
        return logic

    def as_before(syntax: Any) -> Any:
        match syntax:
            case "agree", _, (_, attribute), _, _ if attribute not in measures:
                return ("not", TRUE)
        return tuple(map(as_before, syntax)) if isinstance(syntax, tuple) else syntax

    # An operator of several sorts must stay one declaration.
    older = {
        each: replace(each, body=as_before(each.body), condition=as_before(each.condition))
        for each in [*logic.operators.values(), *logic.marks.values()]
    }
    return logic._replace(
        operators={key: older[each] for key, each in logic.operators.items()},
        marks={key: older[each] for key, each in logic.marks.items()},
    )


def digest(certificate: dict[str, Any]) -> str:
    """This notices accidents. It proves nothing, since a forger can compute it too."""
    content = {key: value for key, value in certificate.items() if key != "sha256"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def as_version_2(certificate: dict[str, Any]) -> dict[str, Any]:
    """Version 1 named neither its logic nor its kinds, as they were always these.

    The result is checked in full, so nothing here needs to be trusted but the logic's text.
    """
    kinds = {sort: ["sort", [sort], ""] for sort in ("p", "e", "landmark")}
    for kind, sorts in {"plain": ["p"], "term": ["e", "landmark"], "some": ["landmark"]}.items():
        kinds[kind] = ["ordered", sorts, ""]
    variadic = [("and", "p", "and"), ("or", "p", "or"), ("union", "e", "union")]
    for kind, sort, name in [*variadic, ("loose", "landmark", "union")]:
        kinds[kind] = ["unordered", [sort], name]
        kinds |= {f"{role}({kind})": [role, [sort], name] for role in ("item", "items", "bag")}
    for *_, edges in certificate["nodes"]:
        for edge in edges:
            if edge[0] == "and" and edge[1]:
                edge[0] = "card"
    logic = Path(__file__).with_name("genx.logic").read_text("utf-8").partition("\n\n")[2]
    return certificate | {"logic": logic, "kinds": kinds}
