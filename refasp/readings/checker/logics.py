"""Reading a whole logic file, with those that it extends."""

from contextlib import suppress
from pathlib import Path

from .declarations import DeclarationReader
from .errors import InvalidError, require
from .formulas import Abbreviation
from .syntax import VARIADIC, PlainDeclaration, PlainLogic
from .text import decoded
from .tokens import Tokens, statements

HERE = Path(__file__).resolve().parent
MOST_FILES, MOST_BYTES = 25, 2**20
ARITIES = {"truth": 0, "objects": 1, "pairs": 2}


def read_logic(source: str) -> PlainLogic:
    """The name of a shipped logic, or else a file."""
    path = shipped_logics().get(source, Path(source))
    return parse_logic(text_of(path), path.parent)


def parse_logic(text: str, folder: Path | None = None) -> PlainLogic:
    """`folder` is where the text was found. Without one, the text may extend nothing."""
    files = [statements(text)]
    while files[0] and files[0][0][0] == "extends":
        if folder is None:
            raise InvalidError("the logic extends another")
        require(len(files) < MOST_FILES, "the logic's files extend one another in a circle")
        path = base_path(Tokens(files[0].pop(0)), folder)
        files.insert(0, statements(text_of(path)))
        folder = path.parent
    builder = LogicBuilder()
    for file in files:
        builder.add_file(file)
    return builder.logic()


def text_of(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    require(len(data) <= MOST_BYTES, "the logic's file is too long")
    return decoded(data)


def base_path(tokens: Tokens, folder: Path) -> Path:
    tokens.expect("extends")
    is_path, name = tokens.is_string(), tokens.text()
    tokens.end()
    if is_path:
        return folder / name
    remedy = f"copy {name}.logic from refasp's logics into {HERE}"
    require(name in shipped_logics(), f"the checker finds no shipped logic {name}: {remedy}")
    return shipped_logics()[name]


def shipped_logics() -> dict[str, Path]:
    """Those in this folder and, unless it was copied out, those of the refasp that it is in."""
    folders = [HERE]
    if HERE.parts[-3:] == ("refasp", "readings", "checker"):
        in_wheel, in_checkout = (parent / "logics" for parent in HERE.parents[1:3])
        folders.append(in_wheel if in_wheel.is_dir() else in_checkout)
    return {path.stem: path for folder in folders for path in folder.glob("*.logic")}


class LogicBuilder:
    """Obeys the statements of some files, where each file extends the one before."""

    def __init__(self) -> None:
        self.arities: dict[str, int] = {}
        self.root = ""
        self.abbreviations: dict[str, Abbreviation] = {}
        self.operators: dict[tuple[str, str], PlainDeclaration] = {}
        # Each mark is read for each arity that its condition fits, until its hosts are known.
        self.marks: dict[tuple[str, str], list[PlainDeclaration]] = {}

    def add_file(self, file: list[list[str]]) -> None:
        """A file may replace what it inherits, but not what it has declared itself."""
        declared: set[tuple[str, ...]] = set()
        # A sort may be used above the line that declares it.
        for statement in sorted(file, key=lambda statement: statement[0] != "sort"):
            tokens = Tokens(statement)
            for key in self.obey(tokens):
                require(key not in declared, f"{key[-1]} is declared twice")
                declared.add(key)
            tokens.end()

    def obey(self, tokens: Tokens) -> list[tuple[str, ...]]:
        """Carry out a statement, and tell what it declares."""
        match tokens.expect("drop", "sort", "root", "def", "op", "mark"):
            case "sort":
                names = tokens.listed(tokens.name)
                arity = ARITIES[tokens.expect(*ARITIES)] if tokens.accept(":") else 1
                self.arities |= dict.fromkeys(names, arity)
                return [("sort", name) for name in names]
            case "root":
                self.root = tokens.name()
                return [("the root",)]
            case "def":
                return [("def", self.define(tokens))]
            case "op":
                operator, sorts = self.reader(tokens).operator()
                self.operators |= {(sort, operator.name): operator for sort in sorts}
                return [("op", sort, operator.name) for sort in sorts]
            case "mark":
                return [("mark", *self.add_mark(tokens.rest()))]
        self.drop(set(tokens.listed(tokens.name)))
        return []

    def reader(self, tokens: Tokens) -> DeclarationReader:
        return DeclarationReader(tokens, self.arities, self.abbreviations)

    def define(self, tokens: Tokens) -> str:
        name, names = tokens.name(), []
        if tokens.accept("(") and not tokens.accept(")"):
            names = tokens.listed(tokens.name)
            tokens.expect(")")
        require(len(set(names)) == len(names), f"{name} has an argument twice")
        tokens.expect("=")
        self.abbreviations[name] = Abbreviation(names, tokens.rest(), dict(self.abbreviations))
        return name

    def add_mark(self, statement: list[str]) -> tuple[str, str]:
        readings = []
        for arity in ARITIES.values():
            with suppress(InvalidError):
                readings.append(self.reader(Tokens(statement)).mark(arity))
        # If it fits no arity, this raises the error for sets of objects.
        mark = readings[0] if readings else self.reader(Tokens(statement)).mark(1)
        self.marks[mark.child_sorts[0], mark.name] = readings
        return mark.child_sorts[0], mark.name

    def names(self) -> set[str]:
        return {name for _, name in [*self.operators, *self.marks]}

    def drop(self, names: set[str]) -> None:
        unknown = names - self.names()
        require(not unknown, f"the logic drops {', '.join(sorted(unknown))}, which it lacks")
        self.operators = {key: x for key, x in self.operators.items() if key[1] not in names}
        self.marks = {key: x for key, x in self.marks.items() if key[1] not in names}

    def logic(self) -> PlainLogic:
        require(self.root in self.arities, "the logic needs a declared sort as its root")
        for (sort, name), declared in self.operators.items():
            arities = tuple(self.arities[each] for each in (sort, *declared.child_sorts))
            is_typed = arities == (declared.arity, *declared.child_arities)
            require(is_typed, f"{name} does not fit what its sorts hold")
        marks = {key: mark for key in self.marks for mark in self.hosted(*key)}
        return PlainLogic(self.root, self.arities, self.names(), self.operators, marks)

    def hosted(self, host: str, name: str) -> list[PlainDeclaration]:
        """The reading of a mark that fits a host, if any does. A tree must have one reading."""
        hosts = [x for x in self.operators.values() if x.name == host and x.shape in VARIADIC]
        marks = [x for x in self.marks[host, name] if x.arity in {each.arity for each in hosts}]
        require(len(marks) <= 1, f"the mark {name} fits hosts of two kinds")
        for each in (each for each in hosts for mark in marks if each.arity == mark.arity):
            is_taken = name == host or (each.child_sorts[0], name) in self.operators
            require(not is_taken, f"{name} is both a mark and an operator under {host}")
        return marks
