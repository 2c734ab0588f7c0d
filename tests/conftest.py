import gc
import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from helpers import ROOT
from refasp.cli.app import main

# Both as the command does, for speed.
os.environ.setdefault("OMP_NUM_THREADS", "1")
gc.set_threshold(1_000_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def records(self):
        return [json.loads(line) for line in self.lines]

    @property
    def record(self):
        (only,) = self.records
        return only


@pytest.fixture
def run(capsys):
    """Run a command in this process."""

    def call(*arguments):
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture
def write(tmp_path):
    """Write a file from text, bytes or a JSON document, and give its path."""

    def call(name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return call


@pytest.fixture(scope="session")
def corpora():
    folder = Path(os.environ.get("REFASP_CORPORA") or ROOT.parent / "shared" / "corpora")
    if not folder.is_dir():
        pytest.skip("the corpora are not here: set REFASP_CORPORA (see docs/domains.md)")
    return folder
