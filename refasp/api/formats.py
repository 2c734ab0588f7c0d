"""The choices of `--format`. Every command needs them, and many need no printer or reader."""

from refasp.core.notation.formats import MANCHESTER
from refasp.core.notation.formats import NOTATIONS as NOTATIONS

ENGLISH = "english"
FORMATS = (*NOTATIONS, MANCHESTER, ENGLISH)
