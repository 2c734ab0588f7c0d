"""Run the checker from its folder, wherever that lies and whatever it is called."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

if __name__ == "__main__":
    # An older Python would stop at a syntax error, with the status that means "rejected".
    if sys.version_info < (3, 11):  # noqa: UP036
        print("error: the checker needs Python 3.11 or later", file=sys.stderr)
        sys.exit(2)
    # To Python, a folder that is run is no package, and its files cannot import one another.
    package = ModuleSpec("checker", None)
    package.submodule_search_locations = [str(Path(__file__).resolve().parent)]
    sys.modules["checker"] = module_from_spec(package)
    sys.exit(import_module("checker.command").main())
