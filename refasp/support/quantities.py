"""Numbers in messages, and checks on those that a caller gives."""

from refasp.support.errors import InputError


def plural(number: int, noun: str) -> str:
    """The number with its noun, as in "1 scene" and "2,000 classes"."""
    if number == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def check_whole(name: str, number: object, least: int) -> None:
    """None passes: it stands for an option that was not given."""
    from numbers import Integral

    if number is not None and not (isinstance(number, Integral) and int(number) >= least):
        raise InputError(f"{name} is {number!r}", f"give a whole number from {least}")
