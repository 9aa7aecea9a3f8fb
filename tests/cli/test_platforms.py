"""The command line and saving, where Windows differs."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from navigator.errors import NavigatorError
from navigator.files.samples import load_sample
from navigator.files.saving import save, write_atomically


def test_piped_output_is_utf_8_whatever_the_code_page(tmp_path):
    save(load_sample("moo3"), path := tmp_path / "a.starmap")
    last = [*load_sample("moo3").systems.values()][-1].name
    command = [sys.executable, "-m", "navigator", "route", path, "--to", last]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert "→" in done.stdout.decode("utf-8")


@pytest.mark.parametrize("refusals", [3, 10_000])
def test_a_file_that_is_held_for_a_moment_is_saved_and_one_held_for_good_is_kept(tmp_path, monkeypatch, refusals):
    (path := tmp_path / "a.starmap").write_bytes(b"old")
    tries, rename = iter(range(refusals)), Path.replace

    def held(draft, target):
        if next(tries, None) is not None:
            raise PermissionError(13, "Access is denied")
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    if refusals == 3:
        write_atomically(path, b"new")
    else:
        with pytest.raises(NavigatorError, match="Access is denied"):
            write_atomically(path, b"new")
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [b"new" if refusals == 3 else b"old"]
