"""Telling views that something has changed."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any


class Signal:
    """It behaves as Qt's do, so that a widget can connect to either kind alike."""

    def __init__(self) -> None:
        self._slots: list[tuple[Callable[..., object], int | None]] = []

    def connect(self, slot: Callable[..., object]) -> None:
        """A slot gets as many of the values as it takes. A widget's method is dropped when the widget is."""
        entry = (slot, _most_arguments(slot))
        self._slots.append(entry)
        if destroyed := getattr(getattr(slot, "__self__", None), "destroyed", None):
            destroyed.connect(lambda: self._drop(entry))

    def emit(self, *values: Any) -> None:
        with ExitStack() as calls:  # one view's failure must not leave the others behind
            for slot, most in reversed(self._slots):
                calls.callback(slot, *values[:most])

    def _drop(self, entry: object) -> None:
        self._slots = [one for one in self._slots if one is not entry]


def _most_arguments(slot: Callable[..., object]) -> int | None:
    if inspect.isbuiltin(slot):  # they have no signature to read; a widget's, such as `hide`, take nothing
        return 0 if hasattr(slot.__self__, "destroyed") else None
    kinds = [one.kind for one in inspect.signature(slot).parameters.values()]
    return None if inspect.Parameter.VAR_POSITIONAL in kinds else sum(kind.name.startswith("POS") for kind in kinds)
