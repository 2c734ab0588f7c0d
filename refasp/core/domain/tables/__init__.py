"""The parts of reading a table: its rows, the role of each column, and doubts about its cells."""
