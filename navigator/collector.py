"""Keeping the garbage collector out of work that makes only things to keep."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_A_PASS = 10_000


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


def collect_seldom() -> None:
    """Route search makes many small objects and few cycles, and by default the collector takes a fifth of its time."""
    gc.set_threshold(_OBJECTS_A_PASS)


def set_survivors_aside() -> None:
    """Hide all that is alive from the collector, which would otherwise walk a whole campaign in the middle of a frame.

    Call it on the window's thread, once for each campaign opened. What the last call hid is freed now if it is dead.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()
