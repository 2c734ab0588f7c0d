"""A reader for each format of domain files. Each fills a `Draft`."""
