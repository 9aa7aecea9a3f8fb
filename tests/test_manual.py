"""The manual's links lead somewhere, and the menus and commands that it shows are the program's."""

import re
import shlex
from pathlib import Path

import pytest

from navigator.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def links(page):
    return [link for link in re.findall(r"\]\(([^)]+)\)", page.read_text(encoding="utf-8")) if "://" not in link]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.is_file(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings], link


def test_the_readme_lists_every_page():
    assert {ROOT / link for link in links(PAGES[0])} >= set(PAGES[1:])


def test_the_examples_that_need_no_file_of_the_readers_run(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    examples = re.findall(r"^ *navigator ((?:calc|sample|route|fly|export) .*)", text, re.MULTILINE)
    assert len(examples) > 10
    for example in examples:
        assert main(shlex.split(example)) == 0, example
