"""The reading by Tarski's clauses: the value and felicity of one form at a time."""
