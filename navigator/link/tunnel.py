"""Running `cloudflared`, which gives the link an address that remote players can reach."""

import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable

from navigator.errors import NavigatorError
from navigator.files.saving import explained
from navigator.link.address import LOOPBACK
from navigator.link.tether import tether

# Its messages also name api.trycloudflare.com, which is where it asks for a tunnel.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com\b(?![\w.-])")
_HOMEBREW = "/opt/homebrew/bin:/usr/local/bin"


def cloudflared() -> str | None:
    found = shutil.which("cloudflared")
    if sys.platform == "darwin" and not found:  # an app opened from the Finder does not get the terminal's PATH
        found = shutil.which("cloudflared", path=_HOMEBREW)
    return found


class Tunnel:
    """`opened` is given its address, and `ended` why it stopped by itself. Both are called on another thread."""

    def __init__(self, port: int, opened: Callable[[str], None], ended: Callable[[str], None]) -> None:
        if not (program := cloudflared()):
            raise NavigatorError("cloudflared is not installed. Install it, or paste another tunnel's address.")
        self._stopping = False
        with explained("start cloudflared"):
            # It is told the port and never the key.
            self._process = subprocess.Popen(
                [program, "tunnel", "--no-autoupdate", "--url", f"http://{LOOPBACK}:{port}"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            self._untether = tether(self._process.pid)
        threading.Thread(target=self._watch, args=(opened, ended), name="link-tunnel", daemon=True).start()

    def stop(self) -> None:
        self._stopping = True
        self._process.kill()
        self._process.wait()

    def _watch(self, opened: Callable[[str], None], ended: Callable[[str], None]) -> None:
        assert self._process.stdout
        origin = last = ""
        with self._process.stdout as lines:
            for line in lines:
                last = line.strip() or last
                if not origin and (found := _ADDRESS.search(line)):
                    opened(origin := found[0])
        self._process.wait()
        self._untether()
        if not self._stopping:
            hint = "" if origin else " It gives no quick tunnel where it has a config.yaml."
            ended(f"cloudflared stopped, saying “{last[:200]}”.{hint}" if last else f"cloudflared stopped.{hint}")
