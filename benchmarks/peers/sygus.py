"""Print terms that denote the target, with cvc5: sygus.py DOMAIN on|off SECONDS

A set is a bit vector. The grammar has refasp's two types, with binary operators and one
determiner. Solutions come from `check-synth-next`, as cvc5's manual shows.
"""

import sys
import time
from pathlib import Path

import cvc5

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from refasp import Domain, load_domain

_MOST_SOLUTIONS = 10**6


def problem(domain: Domain) -> str:
    def bits(names: frozenset[str]) -> str:
        return "#b" + "".join(str(int(name in names)) for name in domain.objects)

    values = [frozenset(domain.objects), *domain.properties.values()]
    leaves, sort = [f"p{n}" for n in range(len(values))], f"(_ BitVec {len(domain.objects)})"
    return f"""
        (set-logic BV)
        (define-fun the ((x {sort})) {sort} x)
        (define-fun equal ((x {sort})) {sort} x)
        (define-fun minus ((x {sort}) (y {sort})) {sort} (bvand x (bvnot y)))
        (synth-fun form ({" ".join(f"({leaf} {sort})" for leaf in leaves)}) {sort}
            ((E {sort}) (P {sort}))
            ((E {sort} ((the P) (bvor E E) (minus E E)))
             (P {sort} ({" ".join(leaves)} (bvnot P) (equal E) (bvand P P) (bvor P P)))))
        (constraint (= (form {" ".join(map(bits, values))}) {bits(domain.target)}))
    """


def main(source: str, pruning: str, seconds: str) -> None:
    terms = cvc5.TermManager()
    solver = cvc5.Solver(terms)
    options = {"sygus": "true", "incremental": "true", "sygus-enum": "fast", "sygus-pbe": "false"}
    options["tlimit-per"] = str(1000 * int(seconds))
    if pruning == "off":
        options |= {"sygus-rewriter": "none", "sygus-simple-sym-break": "none"}
    for option in options.items():
        solver.setOption(*option)
    parser = cvc5.InputParser(solver)
    end = time.monotonic() + float(seconds)
    text = problem(load_domain(source)) + "(check-synth)" + "(check-synth-next)" * _MOST_SOLUTIONS
    parser.setStringInput(cvc5.InputLanguage.SYGUS_2_1, text, source)
    while time.monotonic() < end:
        solution = parser.nextCommand().invoke(solver, parser.getSymbolManager())
        if "define-fun" in solution:
            print(" ".join(solution.split()))


if __name__ == "__main__":
    main(*sys.argv[1:])
