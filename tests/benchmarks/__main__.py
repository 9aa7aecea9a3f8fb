"""`python3 run.py bench`: each of our figures divided by its baseline's. docs/performance.md has the method."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

AT_MOST = {
    "frame_10k": 0.01,
    "frame_100k": 0.5,
    "frame_growth": 3,
    "gesture_200": 0.25,
    "route_100k": 0.1,
    "route_after_note": 0.2,
    "route_after_lane": 1,
    "route_own_rules": 5,
    "route_rules_10k": 5,
    "odds_ffg": 0.05,
    "start": 2,
    "open_100k": 3.5,
    "open_to_frame": 4,
    "edit_places": 10,
    "answer_40": 1.5,
    "answer_400": 4,
    "edit_ships": 3,
    "page_40": 10,
    "edit_live": 1.5,
}
PARTS = (
    "frames",
    "gesture",
    "sharing",
    "routes",
    "odds",
    "start",
    "files",
    "waits",
    "answers",
    "fleets",
    "window",
    "imports",
    "exports",
    "page",
    "link",
    "features",
)


def main():
    parser = argparse.ArgumentParser(prog="run.py bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--only", action="append", choices=PARTS, help="run just this part; may be repeated")
    parser.add_argument("--pictures", type=Path, default=Path("build/frames"), help="where the measured frames go")
    parser.add_argument("--part", choices=PARTS, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.part:
        measure = import_module(f"tests.benchmarks.{args.part}").measure
        print(json.dumps(measure(args.pictures) if args.part == "frames" else measure()), flush=True)
        return
    figures = {}
    for part in args.only or PARTS:
        print(f"Measuring {part}…", file=sys.stderr)
        figures |= in_own_process(part, args.pictures)
    ratios = {key: figures.pop(key) for key in AT_MOST if key in figures}
    if args.json:
        print(json.dumps(ratios | {"details": figures}))
        return
    for key, ratio in ratios.items():
        print(f"{key:18}{ratio:9.4f}   at most {AT_MOST[key]:<6}{'holds' if ratio <= AT_MOST[key] else 'MISSED'}")
    print(*(f"\n  {key:44}{value:12.3f}" for key, value in figures.items()), sep="")


def in_own_process(part, pictures):
    """So that no part inherits another's heap or caches, and none touches the user's own files."""
    environment = dict(os.environ)
    if sys.platform == "linux" and not environment.get("DISPLAY"):
        environment.setdefault("QT_QPA_PLATFORM", "offscreen")
    if part == "gesture":
        environment["QT_SCALE_FACTOR"] = "2"
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "tests.benchmarks", "--part", part, "--pictures", pictures]
        run = subprocess.run(command, env=environment | {"NAVIGATOR_HOME": home}, stdout=subprocess.PIPE, check=True)
    return json.loads(run.stdout.splitlines()[-1])


main()
