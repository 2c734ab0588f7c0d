"""The old name of `visibility`."""

from refasp.questions.classes.visibility import visibility as sight_of

__all__ = ["sight_of"]
