"""Printing the outcome of a verification."""

from typing import Any

from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import plural, say, say_json, table
from refasp.verification.audit import Faults, Finding
from refasp.verification.report import TRUSTED, Verification

COLUMNS = ("complexity", "listed", "distinct", "referring", "counted")


def show(name: str, result: Verification, faults: Faults, display: Display) -> bool:
    """Print the table, the findings and the verdict, and return the verdict."""
    verified = result.verified and not any(findings.number for findings in faults.values())
    rows = [
        [row.complexity, *(str(getattr(row, key)) for key in COLUMNS[1:])] for row in result.rows
    ]
    if display.is_json:
        record: dict[str, Any] = {"domain": name, "verified": verified, "proof": result.proof}
        record["rows"] = [dict(zip(COLUMNS, row, strict=True)) for row in rows]
        for kind, (number, smallest) in faults.items():
            record[kind] = [_record(finding, display) for finding in smallest]
            record[f"{kind}_count"] = str(number)
        say_json(record)
        return verified
    say(name, *table([COLUMNS, *rows]))
    for kind, (number, smallest) in faults.items():
        for form, reason in smallest:
            say(f"{kind}: {form if isinstance(form, str) else display.show(form)}", f"  {reason}")
        if number > len(smallest):
            say(f"… and {number - len(smallest):,} more {kind}; raise --limit to see them")
    say(*(_success(result) if verified else [_failure(result, faults)]))
    return verified


def _record(finding: Finding, display: Display) -> dict[str, Any]:
    form, reason = finding
    if isinstance(form, str):
        return {"form": form, "tree": None, "complexity": None, "reason": reason}
    return display.record(form) | {"reason": reason}


def _success(result: Verification) -> list[str]:
    total = plural(sum(row.counted for row in result.rows), "form")
    return [
        f"verified: the list is exactly Z up to complexity {len(result.rows)} ({total})",
        f"proof by {result.proof}: {TRUSTED[result.proof]}",
    ]


def _failure(result: Verification, faults: Faults) -> str:
    if faults:
        return "FAILED: " + ", ".join(f"{n:,} {kind}" for kind, (n, _) in faults.items() if n)
    wrong = ", ".join(str(row.complexity) for row in result.rows if not row.verified)
    return f"FAILED at complexity {wrong}: this is a fault in refasp"
