"""Evaluate a file of forms with nltk.sem: first_order.py DOMAIN FORMS"""

import sys
from pathlib import Path

from nltk.sem import Assignment

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from refasp import load_domain, parse_form, to_nltk


def main(source: str, forms: str) -> None:
    domain = load_domain(source)
    model = to_nltk(domain)
    for line in Path(forms).read_text("utf-8").splitlines():
        formula = to_nltk(parse_form(line, domain)).term
        if model.satisfiers(formula, "x", Assignment(model.domain)) == domain.target:
            print(formula)


if __name__ == "__main__":
    main(*sys.argv[1:])
