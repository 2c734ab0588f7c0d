"""Reading a table: its rows, its footer, the role of each column, and what its cells mean."""
