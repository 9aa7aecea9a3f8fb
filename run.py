#!/usr/bin/env python3
"""Sets up a virtual environment beside this file, then runs the navigator.

python3 run.py              open the window
python3 run.py test         run the tests
python3 run.py bench        run the benchmark
python3 run.py package      build this system's installer into dist/
python3 run.py ARGUMENTS    any other `navigator` command
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
WITHOUT_QT = {"calc", "sample", "info", "route", "fly", "generate", "import", "--help", "-h", "--version"}


def keep_environment(extra: str) -> None:
    """Install again only when the dependencies, the Python or this folder have changed."""
    setting = (ROOT / "pyproject.toml").read_bytes() + f"{sys.version}{ROOT}".encode()
    stamp = VENV / f"installed-{hashlib.sha256(setting).hexdigest()[:16]}"
    installed = stamp.read_text() if stamp.exists() else None
    if installed is not None and extra in installed:
        return
    print("Setting up .venv, which takes a minute or two the first time…", file=sys.stderr)
    if installed is None and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".{extra}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Could not install the dependencies: see pip's message above.")
    # Python 3.11 reads this file in the locale's encoding, and cannot start if the folder is named Álvaro or Иван.
    for link in [*VENV.glob("lib/*/site-packages/*navigator*.pth"), *VENV.glob("Lib/site-packages/*navigator*.pth")]:
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n")
    subprocess.call([PYTHON, "-m", "compileall", "-q", "navigator"], cwd=ROOT, stdout=sys.stderr)
    stamp.write_text((installed or "") + extra)


def offer_libraries(on_screen: bool) -> None:
    from navigator.cli.libraries import missing_packages

    if not (missing := missing_packages(on_screen=on_screen)):
        return
    print(f"Qt needs system libraries that are missing (Debian's names): {' '.join(missing)}", file=sys.stderr)
    if not shutil.which("apt-get"):
        return
    root = os.geteuid() == 0
    if input("Install them now? [Y/n] ").strip().lower() in ("", "y", "yes") if sys.stdin.isatty() else root:
        apt = [*([] if root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.call([*apt, "update"], stdout=sys.stderr)
        subprocess.call([*apt, "install", "-y", *missing], stdout=sys.stderr)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is the one file that an older Python may run)
        sys.exit("The navigator needs Python 3.11 or newer.")
    command = arguments[0] if arguments else ""
    modules = {
        "test": ["pytest", "-n", "auto", "--maxprocesses", "4"],
        "bench": ["tests.benchmarks"],
        "package": ["installers"],
    }
    keep_environment({"test": "[test]", "bench": "[test]", "package": "[package]"}.get(command, ""))
    if command not in WITHOUT_QT:
        display = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
        offer_libraries(on_screen=display and command not in ("test", "export", "package"))
    if command in modules:
        return subprocess.call([PYTHON, "-m", *modules[command], *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "navigator", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
