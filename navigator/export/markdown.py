"""Descriptions as HTML. Raw HTML, pictures and links stay text, so that one loads nothing and runs nothing."""

from functools import cache
from typing import Any


@cache
def _reader() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False, "breaks": True}).disable(["image", "link", "autolink"])


def described(description: str) -> str:
    return str(_reader().render(description)) if description else ""
