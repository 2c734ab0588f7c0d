"""Reading and printing forms: a grammar and a printer for each notation."""
