"""The choices of `--format`."""

from refasp.core.notation.printers import MANCHESTER
from refasp.core.notation.printers import NOTATIONS as NOTATIONS

ENGLISH = "english"
FORMATS = (*NOTATIONS, MANCHESTER, ENGLISH)
