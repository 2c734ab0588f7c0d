"""The plain data that every reading shares: domains, logics, forms, and how they are written."""
