"""The tunnel's process lives no longer than the program. cloudflared is a stand-in that reaches nothing."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from navigator.link import tunnel

# Python stands in for cloudflared: it takes the first argument, `tunnel`, for the name of this script.
STAND_IN = """
import os, time
print(f"https://process-{os.getpid()}.trycloudflare.com", flush=True)
time.sleep(600)
"""
PROGRAM = """
import os, sys
from navigator.link import tunnel
tunnel.cloudflared = lambda: sys._base_executable
started = tunnel.Tunnel(1, lambda origin: print(os.getpid(), origin.split("-")[1].split(".")[0], flush=True), print)
input()
started.stop()
input()
"""


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize("ending", ["killed", "stopped"])
def test_nothing_is_left_running(tmp_path, ending):
    (tmp_path / "tunnel").write_text(STAND_IN)
    environment = os.environ | {"PYTHONPATH": str(Path(tunnel.__file__).parents[2])}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", PROGRAM], cwd=tmp_path, env=environment, **pipes) as launched:
        program, stand_in = (psutil.Process(int(pid)) for pid in launched.stdout.readline().split())
        # On Windows nothing else watches the stand-in, and the program's console is a child that stays.
        children = [stand_in] if os.name == "nt" else program.children()
        try:
            assert stand_in in children and is_alive(stand_in)
            if ending == "killed":
                program.kill()
            else:
                launched.stdin.write(b"\n")
                launched.stdin.flush()
            deadline = time.monotonic() + 30
            while any(map(is_alive, children)):
                assert time.monotonic() < deadline
                time.sleep(0.02)
        finally:
            for process in filter(is_alive, (program, *children)):
                process.kill()


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a script")
def test_a_mac_finds_homebrews_copy_off_the_path(tmp_path, monkeypatch):
    (program := tmp_path / "cloudflared").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "empty"))
    monkeypatch.setattr(tunnel, "_HOMEBREW", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert tunnel.cloudflared() == str(program)
