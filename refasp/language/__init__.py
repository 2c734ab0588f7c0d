"""English, in and out. `realiser.py` says a form, and `parser.py` reads a sentence as forms.

Both go through a *meaning*, which belongs to no logic, so that the grammar is written once:

    form  <-- semantics/ -->  meaning  -- saying/ -->  sentence
                              meaning  <-- parsing/ --  sentence

`vocabulary/` has the words that the two directions share, and `data/` the lists behind them.
"""
