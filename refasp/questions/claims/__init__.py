"""What holds in every scene: entailment, equivalence and simplification."""
