"""Saying why a search stopped."""

from refasp.support.errors import LimitError


def limit_text(error: LimitError) -> str:
    """Why a search stopped, to go beside the part of the answer that it had."""
    cause = error.cause.removeprefix("the answer is unknown: ")
    return f"{cause}; {error.remedy}" if error.remedy else cause
