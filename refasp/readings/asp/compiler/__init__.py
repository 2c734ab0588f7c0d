"""A logic as ASP, for both clingo engines: sorts and operators as facts, formulas as rules."""
