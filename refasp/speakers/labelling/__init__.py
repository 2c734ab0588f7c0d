"""Giving forms to the sentences of a corpus, and training the parser that does so."""
