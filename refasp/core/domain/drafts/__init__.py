"""From what a reader found to a domain: the checks, the labels, and what options change."""
