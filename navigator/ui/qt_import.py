"""Importing Qt without slowing every import that follows."""

import builtins


def import_qt() -> None:
    """PySide's import hook reads the source of each later module, to look for a feature that we never use."""
    import PySide6  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
