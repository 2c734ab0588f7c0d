"""Proofs that an obligation has no model, of any size. A failure to prove shows nothing."""
