"""Opening a certificate's file, in any version."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any

from .domains import unique_keys
from .errors import require

FORMAT, VERSION = "refasp-certificate", 2


def opened(text: str | bytes) -> dict[str, Any]:
    certificate: dict[str, Any] = json.loads(text, object_pairs_hook=unique_keys)
    format_, version = certificate["format"], certificate["version"]
    require(format_ == FORMAT and type(version) is int, "it is not a refasp certificate")
    require(version in (1, VERSION), "its version is unknown")
    require(certificate["sha256"] == digest(certificate), "it was altered: the checksum is wrong")
    # A key that is not checked could pass for part of what is confirmed.
    keys = {"format", "version", "sha256", "domain", "vocabulary", "bound"}
    if version == 1:
        keys |= {"counts", "classes", "nodes"}
    elif "form" in certificate:
        keys |= {"logic", "form"}
    else:
        keys |= {"logic", "counts", "classes", "kinds", "nodes"}
    require(certificate.keys() == keys, f"its keys are not those of version {version}")
    return as_version_2(certificate) if version == 1 else certificate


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
