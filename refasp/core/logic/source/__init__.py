"""Logic files: reading one into a syntax tree, checking it, and printing it again."""
