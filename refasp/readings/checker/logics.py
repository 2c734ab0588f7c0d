"""Reading a whole logic file, with those that it extends."""

from pathlib import Path

from .declarations import DeclarationReader
from .errors import InvalidError, require
from .syntax import VARIADIC, PlainDeclaration, PlainLogic
from .text import decoded
from .tokens import Tokens, statements

HERE = Path(__file__).resolve().parent
MOST_FILES = 25


def read_logic(source: str) -> PlainLogic:
    """The name of a shipped logic, or else a file."""
    path = shipped_logics().get(source, Path(source))
    return parse_logic(decoded(path.read_bytes()), path.parent)


def parse_logic(text: str, folder: Path | None = None) -> PlainLogic:
    """`folder` is where the text was found. Without one, the text may extend nothing."""
    files = [statements(text)]
    while files[0] and files[0][0][0] == "extends":
        if folder is None:
            raise InvalidError("the logic extends another")
        require(len(files) < MOST_FILES, "the logic's files extend one another in a circle")
        path = base_path(Tokens(files[0].pop(0)), folder)
        files.insert(0, statements(decoded(path.read_bytes())))
        folder = path.parent
    builder = LogicBuilder()
    for file in files:
        builder.add_file(file)
    return builder.logic()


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
        self.sorts: set[str] = set()
        self.root = ""
        self.operators: dict[tuple[str, str], PlainDeclaration] = {}
        self.marks: dict[tuple[str, str], PlainDeclaration] = {}

    def add_file(self, file: list[list[str]]) -> None:
        """A file may replace what it inherits, but not what it has declared itself."""
        declared: set[tuple[str, ...]] = set()
        for statement in file:
            tokens = Tokens(statement)
            for key in self.obey(tokens):
                require(key not in declared, f"{key[-1]} is declared twice")
                declared.add(key)
            tokens.end()

    def obey(self, tokens: Tokens) -> list[tuple[str, ...]]:
        """Carry out a statement, and tell what it declares."""
        match tokens.expect("drop", "sort", "root", "op", "mark"):
            case "sort":
                names = tokens.listed(tokens.name)
                self.sorts.update(names)
                return [("sort", name) for name in names]
            case "root":
                self.root = tokens.name()
                return [("the root",)]
            case "op":
                operator, sorts = DeclarationReader(tokens).operator()
                self.operators |= {(sort, operator.name): operator for sort in sorts}
                return [("op", sort, operator.name) for sort in sorts]
            case "mark":
                mark = DeclarationReader(tokens).mark()
                self.marks[mark.child_sorts[0], mark.name] = mark
                return [("mark", mark.child_sorts[0], mark.name)]
        self.drop(set(tokens.listed(tokens.name)))
        return []

    def drop(self, names: set[str]) -> None:
        unknown = names - {name for _, name in [*self.operators, *self.marks]}
        require(not unknown, f"the logic drops {', '.join(sorted(unknown))}, which it lacks")
        self.operators = {key: x for key, x in self.operators.items() if key[1] not in names}
        self.marks = {key: x for key, x in self.marks.items() if key[1] not in names}

    def logic(self) -> PlainLogic:
        """Every sort must be declared, and a tree must have one reading."""
        require(self.root in self.sorts, "the logic needs a declared sort as its root")
        for (sort, name), declared in self.operators.items():
            require({sort, *declared.child_sorts} <= self.sorts, f"{name} has an undeclared sort")
            for host, mark in self.marks:
                if host == name and declared.shape in VARIADIC:
                    is_taken = mark == host or (declared.child_sorts[0], mark) in self.operators
                    require(not is_taken, f"{mark} is both a mark and an operator under {host}")
        return PlainLogic(self.root, self.operators, self.marks)
