"""The child process: it limits itself, makes one call and replies on standard output."""

import os
import pickle
import resource
import signal
import sys
import threading
import time
import warnings
from contextlib import suppress
from importlib import import_module

from refasp.support.errors import RefaspError, RefaspWarning


def main(parent: int, megabytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _limit_memory(megabytes)
    threading.stack_size(2**18)
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    try:
        reply = pickle.dumps(_answer())
    except MemoryError:
        os.write(sys.stderr.fileno(), b"MemoryError")  # a traceback would need memory
        os._exit(1)
    sys.stdout.buffer.write(reply)
    sys.stdout.flush()
    os._exit(0)  # freeing a large ground program takes seconds


def _limit_memory(megabytes: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # This fails where a stricter limit is in force, and on systems that have none.
    with suppress(ValueError, OSError, OverflowError):
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


def _die_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.05)
    os._exit(1)


def _answer() -> tuple[object, list[str]]:
    name, arguments = pickle.load(sys.stdin.buffer)
    module, function = name.split(":")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RefaspWarning)
        try:
            result = getattr(import_module(module), function)(*arguments)
        except RefaspError as error:
            return error, []
    return result, [str(item.message) for item in caught if item.category is RefaspWarning]
