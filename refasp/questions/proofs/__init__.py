"""Holding the engines to the evaluator and the counter."""
