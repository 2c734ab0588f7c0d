"""Counting Z exactly without listing it. Nothing here uses clingo or the evaluator."""
