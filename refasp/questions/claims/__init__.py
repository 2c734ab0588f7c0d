"""What holds in every scene.

A claim (statements.py) is expanded into first-order sentences about the scene's own words
(sentences.py, expansion.py, obligations.py). search/ seeks a scene in which it fails, provers/
shows that there is none, and verdict.py runs the two in turn and has the evaluator check them.
"""
