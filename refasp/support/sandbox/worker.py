"""The child process: it limits itself, makes one call and replies on standard output."""

import mmap
import os
import pickle
import resource
import signal
import sys
import threading
import warnings
from contextlib import suppress
from importlib import import_module

from refasp.support.deadline import exit_with
from refasp.support.errors import RefaspError, RefaspWarning


def main(parent: int, megabytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    is_limited = _limit_memory(megabytes)
    threading.stack_size(2**18)
    exit_with(parent)
    try:
        reply = pickle.dumps((*_answer(), is_limited))
    except MemoryError:
        os.write(sys.stderr.fileno(), b"MemoryError")  # a traceback would need memory
        os._exit(1)
    sys.stdout.buffer.write(reply)
    sys.stdout.flush()
    os._exit(0)  # freeing a large ground program takes seconds


def _limit_memory(megabytes: int) -> bool:
    """Set the limit, and say whether it holds. macOS, for one, has none that does."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # This also fails where a stricter limit is in force, which is no harm.
    with suppress(ValueError, OSError, OverflowError):
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))
    try:
        # Addresses that are never touched take no memory.
        mmap.mmap(-1, megabytes << 20, flags=mmap.MAP_PRIVATE, prot=mmap.PROT_READ).close()
    except (OSError, OverflowError, ValueError):
        return True
    return False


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
