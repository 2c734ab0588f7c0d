"""Measuring models on corpora: folds, metrics, statistics and tables."""
