"""The logic that is used where none is named."""

from refasp.core.logic.shipped import DEFAULT
from refasp.core.logic.source.reading import shipped

GENX = shipped(DEFAULT)
