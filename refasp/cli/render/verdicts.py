"""Printing the outcome of a verification."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from typing import Any

from refasp.api.verification import COLUMNS, TRUSTED, Finding, Verification, Verified
from refasp.cli.render.forms import Display
from refasp.cli.render.tables import TABLE_FORMATS, TableFormat, print_table
from refasp.cli.render.terminal import plural, say, say_json, table, tell
from refasp.support.names import printable


def show(outcome: Verified, display: Display, format_: str) -> None:
    """The rows, the findings and the verdict. A table for a paper leaves the rows till later."""
    name, _, result = outcome
    if display.is_json:
        say_json({"domain": name, **_record(result, display)})
    elif format_ == "latex":
        say(
            *(
                f"% {line}"
                for line in [printable(name), *_findings(result, display), *_verdict(result)]
            )
        )
    elif format_ in TABLE_FORMATS:
        tell("\n".join([name, *_findings(result, display), *_verdict(result)]))
    else:
        rows = table([COLUMNS, *map(astuple, result.rows)])
        say(name, *rows, *_findings(result, display), *_verdict(result))


def show_table(outcomes: Sequence[Verified], format_: TableFormat) -> None:
    """One table for all the domains. With several, the first column names each."""
    rows = [(name, *astuple(row)) for name, _, result in outcomes for row in result.rows]
    start = 0 if len(outcomes) > 1 else 1
    print_table(("domain", *COLUMNS)[start:], [row[start:] for row in rows], format_)


def _record(result: Verification, display: Display) -> dict[str, Any]:
    rows = [
        {key: value if key == "complexity" else str(value) for key, value in row.items()}
        for row in result.records()
    ]
    record = {"verified": result.verified, "proof": result.proof, "rows": rows}
    for kind, number, smallest in result.findings:
        record[kind] = [_finding_record(finding, display) for finding in smallest]
        record[f"{kind}_count"] = str(number)
    return record


def _finding_record(finding: Finding, display: Display) -> dict[str, Any]:
    form, reason = finding
    if isinstance(form, str):
        return {"form": form, "tree": None, "complexity": None, "reason": reason}
    return display.record(form) | {"reason": reason}


def _findings(result: Verification, display: Display) -> Iterator[str]:
    for kind, number, smallest in result.findings:
        for form, reason in smallest:
            yield f"{kind}: {form if isinstance(form, str) else display.show(form)}"
            yield f"  {reason}"
        if number > len(smallest):
            yield f"… and {number - len(smallest):,} more {kind}; raise --limit to see them"


def _verdict(result: Verification) -> list[str]:
    if result.verified:
        total = plural(sum(row.counted for row in result.rows), "form")
        return [
            f"verified: the list is exactly Z up to complexity {len(result.rows)} ({total})",
            f"proof by {result.proof}: {TRUSTED[result.proof]}",
        ]
    if result.findings:
        return ["FAILED: " + ", ".join(f"{n:,} {kind}" for kind, n, _ in result.findings if n)]
    wrong = ", ".join(str(row.complexity) for row in result.rows if not row.verified)
    return [f"FAILED at complexity {wrong}: this is a fault in refasp"]
