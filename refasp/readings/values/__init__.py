"""The engine that searches over values, for domains with many classes."""
