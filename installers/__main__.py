"""`python3 run.py package`: freeze the program with PyInstaller, then wrap it for this system."""

import argparse
import sys

from installers import BUILD, DIST, NAME, SLUG, wrapping
from installers.freezing import freeze
from installers.trial import try_out


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py package", description="Build this system's installer into dist/.")
    parser.add_argument("--freeze-only", action="store_true", help="stop at the program's folder, under build/")
    parser.add_argument("--wrap", choices=wrapping.WRAPPERS, help="wrap a folder frozen earlier, as under Wine")
    args = parser.parse_args()
    system = args.wrap or sys.platform
    if system not in wrapping.WRAPPERS:
        sys.exit(f"There is no installer for {system}. `python3 run.py` runs the program without one.")
    wrap, tool = wrapping.WRAPPERS[system]
    program = "" if args.freeze_only else wrapping.find(tool)  # asked first, since freezing takes minutes
    if not args.wrap:
        freeze(BUILD / system)
        # A Mac's app is laid out afresh from the frozen folder, and it is the app that users get.
        try_out(BUILD / system / (f"{NAME}.app/Contents/MacOS" if system == "darwin" else SLUG) / "navigator")
    if program:
        DIST.mkdir(exist_ok=True)
        made = wrap(program, BUILD / system)
        print(f"{made} ({made.stat().st_size / 1e6:.0f} MB)")


main()
