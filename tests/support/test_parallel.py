"""Several cores, and a Dask cluster on loopback, give what one core gives."""

import os
import signal
import subprocess

import pytest
from distributed import Client, LocalCluster, WorkerPlugin

from helpers import COMMAND
from refasp.core.domain.loading import examples

OF_OBJECTS = [name for name in examples() if name not in ("boxes", "kin")]
VERIFY = ["verify", *OF_OBJECTS, "absent.lp", "-M", "5"]


def outcome(*arguments):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@pytest.fixture(scope="module")
def client():
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        Client(cluster) as it,
    ):
        yield it


@pytest.fixture
def doomed(client, tmp_path):
    """The cluster's address. The first worker to start a job dies, and leaves a mark."""
    mark = tmp_path / "killed"

    class Killer(WorkerPlugin):
        def transition(self, key, start, finish, **_):
            if finish == "executing" and not mark.exists():
                mark.touch()
                os.kill(os.getpid(), 9)

    client.register_plugin(Killer(), name="killer")
    yield client.scheduler.address
    assert mark.exists()


@pytest.mark.slow
def test_verify(doomed):
    alone = outcome(*VERIFY)
    assert alone[1].count("verified:") == len(OF_OBJECTS)
    assert outcome(*VERIFY, "--jobs", 2) == alone
    assert outcome(*VERIFY, "--scheduler", doomed) == alone


@pytest.fixture
def corpus(write, tmp_path):
    colours = ["red", "green", "yellow", "brown"]
    attributes = (f"{name}\t{name}:color,cube:shape\n" for name in ["blue", *colours])
    write("genx/state/Attributes.tsv", "".join(attributes))
    write("genx/state/SceneIndex.txt", "".join(f"{name}::{name}::blue\n" for name in colours))
    form = "(The:<<e,t>,e> (lambda $0:e (color:<color,<e,t>> {}:color $0)))"
    labelled = (f"the {name} one\n{form.format(name)}\n{name}\n\n" for name in colours)
    write("genx/labelling/all/devtest.labeled.NOBAD.txt", "".join(labelled))
    write("genx/labelling/all/devtrain.txt", "".join(f"a {x} cube\n{x}\n\n" for x in colours))
    return tmp_path / "genx"


@pytest.mark.slow
def test_evaluate(doomed, corpus):
    arguments = ["evaluate", corpus, "--model", "genx", "--split", "dev", "--format", "json"]
    alone = outcome(*arguments)
    assert alone[0] == 0
    assert outcome(*arguments, "--scheduler", doomed) == alone


@pytest.mark.slow
def test_label(doomed, corpus):
    alone = outcome("label", corpus)
    assert alone[1].count("lambda") == 4
    assert outcome("label", corpus, "--jobs", 2) == alone
    assert outcome("label", corpus, "--scheduler", doomed) == alone


def test_an_address_that_is_none(run):
    result = run(*VERIFY, "--scheduler", "nonsense://")
    assert (result.status, "no Dask scheduler" in result.err) == (2, True)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_the_command(name):
    ending = signal.Signals[name]
    command = [*COMMAND, "verify", "twins", *["pets"] * 200, "-M", "8", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A test runner in the background ignores SIGINT, and would pass that on.
    heeding = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, **pipes, **heeding) as child:
        child.stdout.readline()
        child.send_signal(ending)
        # A worker would hold the pipes open.
        assert child.communicate(timeout=60)[1] == b""
    assert child.returncode == -ending
