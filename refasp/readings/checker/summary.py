"""Saying in words what was confirmed."""

from __future__ import annotations

import json
import re
from collections.abc import Collection

from .claims import Confirmation, success
from .domains import PlainDomain, Point
from .text import counted

MOST_NAMES_SHOWN = 40

# What the certificate's domain, or its logic, was compared with.
UNCHECKED = "as the certificate states it; not held against yours"
OWN_BYTES = "the same as yours"
TRUSTED_READER = "the same as what refasp made of yours; this trusts refasp's reader"


def described(proved: Confirmation, domain_source: str, logic_source: str) -> str:
    """Each source is one of UNCHECKED, OWN_BYTES and TRUSTED_READER."""
    domain, less = proved.domain, f" without {', '.join(proved.without)}" if proved.without else ""
    if proved.form is None:
        claim = (
            f"{sum(proved.counts):,} forms, and no others, refer up to complexity {proved.bound}"
        )
    else:
        form = json.dumps(proved.form, ensure_ascii=False)
        claim = f"{form} {success(proved.errors)} at complexity {proved.bound}"
        claim += ", and nothing simpler does"
    lines = [
        claim + less,
        f"target: {target_text(domain)}",
        f"domain: {domain_source}",
        f"logic:  {logic_source}",
        *(f"    {line}" for line in proved.logic.split("\n") if line),
    ]
    if proved.has_older_reading:
        lines.append("in this older version, D(x) = D(y) and D(x) != D(y) hold only of a measure")
    return "\n".join(map(visible, lines))


def target_text(domain: PlainDomain) -> str:
    among = counted(len(domain.points(1)), "object")
    if "" not in domain.scenes:
        among += f" in {counted(len(domain.scenes), 'scene')}"
    elif domain.arity == 0:
        return f"{'true' if domain.target else 'false'}, of a scene of {among}"
    if unlabelled := domain.unlabelled():
        among += f", with {braces(unlabelled)} unlabelled"
    return f"{braces(domain.target)}, among {among}"


def braces(points: Collection[Point]) -> str:
    shown = list(map(point_text, sorted(points)[:MOST_NAMES_SHOWN]))
    if len(points) > len(shown):
        shown.append(f"and {len(points) - len(shown):,} more")
    return "{" + ", ".join(shown) + "}"


def point_text(point: Point) -> str:
    if isinstance(point, tuple):
        return f"({', '.join(map(point_text, point))})"
    return point if re.fullmatch(r"[\w/]+", point) else json.dumps(point, ensure_ascii=False)


def visible(line: str) -> str:
    """A certificate's text must not move the cursor, or begin a line of its own."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
