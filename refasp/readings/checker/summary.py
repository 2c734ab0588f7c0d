"""Saying in words what was confirmed."""

from __future__ import annotations

import json
import re
from collections.abc import Collection

from .claims import Confirmation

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
        claim = f"{form} refers at complexity {proved.bound}, and nothing simpler does"
    among = f"among {len(domain.objects):,} object{'' if len(domain.objects) == 1 else 's'}"
    if unlabelled := set(domain.objects) - domain.target - domain.distractors:
        among += f", with {braces(unlabelled)} unlabelled"
    lines = [
        claim + less,
        f"target: {braces(domain.target)}, {among}",
        f"domain: {domain_source}",
        f"logic:  {logic_source}",
        *(f"    {line}" for line in proved.logic.split("\n") if line),
    ]
    return "\n".join(map(visible, lines))


def braces(names: Collection[str]) -> str:
    first = sorted(names)[:MOST_NAMES_SHOWN]
    shown = [x if re.fullmatch(r"\w+", x) else json.dumps(x, ensure_ascii=False) for x in first]
    if len(names) > len(first):
        shown.append(f"and {len(names) - len(first):,} more")
    return "{" + ", ".join(shown) + "}"


def visible(line: str) -> str:
    """A certificate's text must not move the cursor, or begin a line of its own."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
