"""A short game with the frozen program, which shows whether PyInstaller left out something that it needs."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

_MAP = "name,x,y,links\nСириус,0,0,天狼\n天狼,1,0,Vega\nVega,2,1,\n"
_COMMANDS = (
    "import map.csv --rules cepheus --out map.starmap",
    "route map.starmap --from Сириус --to 天狼",
    *(f"export map.starmap --out map.{kind}" for kind in ("pdf", "html", "png")),
    "sample wcrpg --out sample.starmap",
    "fly sample.starmap --to Calder --out flown.starmap",
)


def try_out(program: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "map.csv").write_text(_MAP, encoding="utf-8")
        environment = os.environ | {"NAVIGATOR_HOME": folder}
        for command in _COMMANDS:
            run = subprocess.run([program, *command.split()], cwd=folder, env=environment, capture_output=True)
            if run.returncode:
                sys.exit(f"The frozen program fails at `{command}`:\n{run.stderr.decode(errors='replace')}")
