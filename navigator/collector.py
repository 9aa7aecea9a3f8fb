"""Keeping the garbage collector out of work that makes only things to keep."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Its passes would take a third of the time to read a large map, and each would hold up the window."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()
