"""The command line."""

from __future__ import annotations

import argparse
from contextlib import suppress
from pathlib import Path

from .claims import confirm
from .domains import domain_document, read_domain
from .errors import UNREADABLE, CheckTooLargeError, InvalidError
from .logics import read_logic
from .summary import OWN_BYTES, UNCHECKED, described, visible


def outcome(arguments: argparse.Namespace) -> tuple[int, str]:
    """The status, and what to say."""
    domain = logic = None
    try:
        text = Path(path := arguments.certificate).read_bytes()
        if (path := arguments.domain) is not None:
            domain = read_domain(domain_document(Path(path).read_bytes()))
        for path in arguments.logic:
            logic = read_logic(path)
    except UNREADABLE as error:
        return 2, visible(f"error: cannot read {path}: {error}")
    sources = [UNCHECKED if given is None else OWN_BYTES for given in (domain, logic)]
    try:
        return 0, f"confirmed: {described(confirm(text, domain, logic), *sources)}"
    except InvalidError as reason:
        return 1, visible(f"rejected: {reason}")


def main() -> int:
    # Status 0 means "confirmed", so there is no --help to give it.
    parser = argparse.ArgumentParser("check-certificate", add_help=False, allow_abbrev=False)
    parser.add_argument("certificate", metavar="CERTIFICATE")
    parser.add_argument("domain", metavar="DOMAIN.json", nargs="?")
    parser.add_argument("--logic", metavar="LOGIC", action="append", default=[])
    arguments = parser.parse_intermixed_args()
    if len(arguments.logic) > 1:
        parser.error("--logic is given twice")
    try:
        status, message = outcome(arguments)
    except CheckTooLargeError:
        status, message = 3, "error: the certificate is too large to check"
    if status == 0:
        try:
            write(1, message)
            return 0
        except OSError as error:
            status, message = 2, f"error: cannot write the confirmation: {error.strerror}"
    with suppress(OSError):
        write(2, message)
    return status


def write(descriptor: int, message: str) -> None:
    """Unlike `print`, this fails at once if the stream is closed or full."""
    with open(descriptor, "wb", closefd=False) as stream:
        stream.write(f"{message}\n".encode(errors="backslashreplace"))
