"""Reading English: a CCG lexicon, a chart, and a learned ranker of meanings."""
