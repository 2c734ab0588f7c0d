"""A module for each command, with its `EXAMPLE`, `configure` and `run`."""

# What the user wants to do, and for each command that does it, a summary.
PURPOSES = {
    "see what a form means": {
        "eval": "show what a form denotes, and whether it refers",
        "explain": "say why a form does not refer, or whether any can",
        "shell": "evaluate forms as you type them",
        "report": "draw a scene and its forms on one HTML page",
    },
    "find the forms that refer": {
        "enumerate": "list every form that refers, simplest first",
        "count": "count the forms that refer, without listing them",
        "sample": "draw forms that refer at random",
        "shortest": "find a shortest form that refers",
        "fit": "find the forms that get the fewest labels wrong",
    },
    "prove that none was missed": {
        "verify": "prove that a list of forms is complete",
        "check": "confirm or reject a certificate",
    },
    "check a semantics": {
        "test": "check judgements and laws, under one logic or several",
        "entails": "decide whether one form entails another",
        "equiv": "decide whether two forms are equivalent",
        "simplify": "rewrite a form in a normal form, or as short as it can be",
        "laws": "find each operator's laws, and which the others define",
        "compare": "show where two logics differ",
        "atlas": "list every set that a logic can name in a scene",
        "scenes": "list every scene up to isomorphism",
    },
    "compute exact probabilities": {
        "learn": "give the posterior over meanings, and its predictions",
        "listen": "say what a pragmatic listener takes a form to mean",
        "speak": "list the forms that a pragmatic speaker would use",
    },
    "model what people say": {
        "generate": "list the forms that people are most likely to use",
        "select": "choose one description, by an attribute selection algorithm",
        "say": "put a form into English",
        "parse": "read an English sentence as forms",
        "label": "parse a corpus's sentences into a label file",
        "train": "learn a model from a corpus",
        "evaluate": "measure algorithms and models on a corpus",
    },
    "work with files": {
        "examples": "list the example domains",
        "logic": "list the shipped logics, or check and print one",
        "convert": "write a domain in another format",
    },
}
COMMANDS = {name: summary for group in PURPOSES.values() for name, summary in group.items()}
