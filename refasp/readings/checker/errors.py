"""The two ways in which a check can fail to confirm."""

from __future__ import annotations


class InvalidError(AssertionError):
    """Why a certificate is rejected, or why a domain or a logic cannot be read."""


class CheckTooLargeError(Exception):
    """The check would take too many steps, or too much memory. It says nothing of the claim."""


# What reading a file of the user's may raise.
UNREADABLE = (ArithmeticError, InvalidError, OSError, RecursionError, ValueError)


def require(truth: object, reason: str) -> None:
    if not truth:
        raise InvalidError(reason)
