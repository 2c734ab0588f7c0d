"""The parser's lexicon: entries from files, and those made from a domain and a logic."""
