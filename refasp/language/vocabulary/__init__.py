"""The English words for a domain's names and a logic's operators, for saying and for parsing."""
