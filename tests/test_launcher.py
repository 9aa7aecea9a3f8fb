"""run.py, with the programs that it calls replaced by a record of the calls."""

import io
import os
import sys

import pytest

import run
from navigator.cli import libraries


@pytest.fixture
def calls(monkeypatch, tmp_path):
    made = []

    def call(command, **_):
        made.append(" ".join(map(str, command)))
        (tmp_path / ".venv").mkdir(exist_ok=True)
        return 0

    (tmp_path / "pyproject.toml").write_text("first")
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run.subprocess, "call", call)
    monkeypatch.setattr(libraries, "_loads", lambda library: True)
    return made


def installs(calls):
    return [call.split()[-1] for call in calls if "pip install" in call]


def test_it_installs_once_and_again_only_when_more_is_needed(calls):
    for arguments in (["info", "a"], [], ["test"], [], ["test"]):
        run.main(arguments)
    assert installs(calls) == [".", ".[test]"]
    (run.ROOT / "pyproject.toml").write_text("second")
    run.main(["info", "a"])
    assert installs(calls) == [".", ".[test]", "."] and calls[-1].endswith("-m navigator info a")


@pytest.mark.parametrize(("user", "installed"), [(0, True), (1000, False)])
def test_missing_libraries_are_named_and_root_without_a_terminal_installs_them(
    calls, monkeypatch, capsys, user, installed
):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    monkeypatch.setattr(run.shutil, "which", lambda name: name)
    monkeypatch.setattr(libraries, "_loads", lambda library: library != "libEGL.so.1")
    run.main(["test"])
    assert capsys.readouterr().err.rstrip().endswith(": libegl1")
    assert any(call.endswith("install -y libegl1") for call in calls) == installed


def test_the_link_to_the_checkout_names_no_folder_that_a_locale_could_misread(calls):
    link = run.VENV / ("Lib" if os.name == "nt" else "lib/python3.11") / "site-packages" / "_starmap_navigator.pth"
    link.parent.mkdir(parents=True)
    link.write_text("/home/Иван/navigator", encoding="utf-8")
    run.main(["info", "a"])
    assert link.read_bytes().isascii() and (link.parent / link.read_text().strip()).resolve() == run.ROOT.resolve()


def test_packaging_installs_its_tools_and_keeps_the_others(calls):
    for arguments in (["test"], ["package"], ["test"], ["package"]):
        run.main(arguments)
    assert installs(calls) == [".[test]", ".[package]"] and calls[-1].endswith("-m installers")
