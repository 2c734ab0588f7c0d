"""The model of FitzGerald, Artzi and Zettlemoyer (2013): a pruned beam, and a ranker."""
