"""A short game with the frozen program, which shows whether PyInstaller left out something that it needs."""

import asyncio
import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import aiohttp

from navigator.render.print.pictures import start_qt
from navigator.ui.shell.handover import hand_over

_PATIENCE = 60  # seconds
_MAP = "name,x,y,links\nСириус,0,0,天狼\n天狼,1,0,Vega\nVega,2,1,\n"
_COMMANDS = (
    "import map.csv --rules cepheus --out map.starmap",
    "route map.starmap --from Сириус --to 天狼",
    *(f"export map.starmap --out map.{kind}" for kind in ("pdf", "html", "png")),
    "sample wcrpg --out sample.starmap",
    "fly sample.starmap --to Calder --out flown.starmap",
    "export flown.starmap --what notes --out notes",
    "import notes --into flown.starmap --out noted.starmap",
)


def try_out(program: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, NAVIGATOR_HOME=folder):
        Path(folder, "map.csv").write_text(_MAP, encoding="utf-8")
        for command in _COMMANDS:
            run = subprocess.run([program, *command.split()], cwd=folder, capture_output=True)
            if run.returncode:
                sys.exit(f"The frozen program fails at `{command}`:\n{run.stderr.decode(errors='replace')}")
        _open_the_link(program, folder)
        _open_the_window(program, folder)


def _open_the_window(program: Path, folder: str) -> None:
    """Opens it off the screen. It answers a second start only once it is built and shown."""
    start_qt()
    errors = Path(folder, "errors.log")
    deadline = time.monotonic() + _PATIENCE
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen([str(program), "flown.starmap"], cwd=folder, env=environment) as window:
        try:
            while not (errors.exists() or hand_over(None)):
                if window.poll() is not None or time.monotonic() > deadline:
                    sys.exit("The frozen program cannot open its window.")
                time.sleep(0.2)
        finally:
            window.kill()
    if errors.exists():
        sys.exit(f"The frozen program's window fails:\n{errors.read_text('utf-8')}")


def _open_the_link(program: Path, folder: str) -> None:
    """Serves the players' link on loopback, and opens its page and its socket as a browser would."""
    command = [str(program), "serve", "flown.starmap", "--port", "0", "--json"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            if not (server.stdout and (line := server.stdout.readline())):
                sys.exit("The frozen program cannot serve the players' link.")
            asyncio.run(_visit(json.loads(line)["url"]))
        finally:
            server.kill()


async def _visit(url: str) -> None:
    async with aiohttp.ClientSession(raise_for_status=True, timeout=aiohttp.ClientTimeout(_PATIENCE)) as browser:
        async with browser.get(url) as page:
            await page.read()
        async with browser.ws_connect(f"{url}socket") as socket:
            await socket.send_json({"do": "hello", "token": secrets.token_hex(16), "version": ""})
            await socket.receive_json(timeout=_PATIENCE)  # it raises unless the server answers
