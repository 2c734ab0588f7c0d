"""Our own model: a learned grammar proposes forms, and a ranker weighs them."""
