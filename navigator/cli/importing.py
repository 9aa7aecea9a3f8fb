"""`navigator import`: make a campaign from other programs' maps."""

import argparse
import codecs
import io
from pathlib import Path

from navigator.campaign.typed import read_number
from navigator.cli.campaigns import check_out, summary, write_out
from navigator.cli.import_notes import import_notes
from navigator.cli.report import Report
from navigator.errors import NavigatorError
from navigator.files.importers.build.flatten import PLANES
from navigator.files.importers.build.sharing import check_shared
from navigator.files.importers.choices import Choices
from navigator.files.importers.guess.corrections import read_correction
from navigator.files.importers.importing import import_map
from navigator.files.importers.notes.folder import holds_notes
from navigator.files.importers.notices import Notice, Where, grouped, in_one_line
from navigator.files.importers.sources import open_sources
from navigator.files.saving import load
from navigator.rulesets import rulebook


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="tables, GeoJSON, sectors or universes, or a folder of them or of notes",
    )
    add("--out", type=Path, metavar="CAMPAIGN", help="the .starmap file to write; for notes, --into's own by default")
    add("--force", action="store_true", help="replace the file if it exists, after backing it up")
    add("--ruleset", metavar="ID", help="the rules to play by (default: those that suit the files)")
    add("--map", action="append", default=[], metavar="ROLE=COLUMN", help="such as name=4 or x=Longitude; repeat it")
    add("--skip", action="append", default=[], metavar="TABLE", help="leave out a file, sheet or list; repeat it")
    add("--use", action="append", default=[], metavar="TABLE", help="read one that would have been left out")
    add("--share", action="extend", nargs="*", metavar="COLUMN", help="let players read these details, or all of them")
    add(
        "--anyway", action="store_true", help="take the first reading, even if it looks misread; let notes name secrets"
    )
    add("--plane", type=str.lower, choices=PLANES, help="which two axes of a map with three to draw")
    add("--scale", metavar="PARSECS", help="parsecs to one of the file's units, squares or hexes")
    add("--y", type=str.lower, choices=("up", "down"), help="which way the file's y points")
    add("--grid", type=str.lower, choices=("none", "square", "hex"), help="the grid to draw over the galaxy")
    add("--grid-size", metavar="PARSECS", help="across one of its squares or hexes")
    add("--system", default="", metavar="NAME", help="the system that a table of nav points or bodies goes into")
    add("--hidden", action="store_true", help="start with all of it hidden from the players")
    add("--decimal", type=str.lower, choices=("point", "comma"), help="the decimal mark, where 1,234 leaves it open")
    add("--encoding", default="", metavar="NAME", help="such as cp1251, for text that is not Unicode or Western")
    add("--keep", type=str.lower, choices=("notes", "campaign", "both"), help="where a note and the campaign disagree")
    add("--into", type=Path, metavar="CAMPAIGN", help="merge into a copy of this campaign")


def run(args: argparse.Namespace) -> Report:
    if args.into and args.ruleset:
        raise NavigatorError("A campaign keeps its own ruleset: give --into or --ruleset, not both.")
    if args.ruleset:
        rulebook().settings_for(args.ruleset, "")  # A wrong name is refused before the files are read.
    if holds_notes(args.files):
        return import_notes(args, _encoding(args.encoding))
    if not args.out:
        raise NavigatorError("Say which campaign file to write (--out CAMPAIGN).")
    check_out(args)
    scale, grid_size = (None if text is None else read_number(text) for text in (args.scale, args.grid_size))
    corrections = [read_correction(text) for text in args.map]
    into = load(args.into) if args.into else None
    headers = [correction.header for correction in corrections if correction.header]
    sources = open_sources(args.files, encoding=_encoding(args.encoding), headers=headers)
    choices = Choices(
        ruleset=args.ruleset or Choices.ruleset,
        fit_rules=not args.ruleset,
        columns=corrections,
        skip=args.skip,
        use=args.use,
        plane=args.plane or "",
        scale=scale,
        up=args.y and args.y == "up",
        grid=args.grid,
        grid_size=grid_size,
        decimal={"point": ".", "comma": ","}.get(args.decimal, ""),
        system=args.system.strip(),
        hidden=args.hidden,
        share=args.share or (),
        share_all=args.share == [],
        anyway=args.anyway,
        ask=not args.anyway,
    )
    imported = import_map(rulebook(), sources, choices, into)
    check_shared(choices.share, imported.details)
    write_out(imported.campaign, args)
    notices = list(imported.notices)
    for decision in imported.decisions:
        if not any(decision.table.header) and any(decision.roles) and not decision.skipped and not corrections:
            taken = " ".join(f"--map {role}={column}" for column, role in enumerate(decision.roles, 1) if role)
            notices.append(Notice(Where(decision.table.name), "has no header, so its columns were guessed", taken))
    report = summary(imported.campaign)
    doubts = [doubt.text for doubt in imported.doubts]
    data = {**report.data, "scale": imported.scale, "guesses": imported.guesses, "doubts": doubts}
    data["warnings"] = [*doubts, *map(str, notices)]
    return Report("\n".join([report.text, *imported.guesses]), data, [*doubts, *map(in_one_line, grouped(notices))])


def _encoding(name: str) -> str:
    try:
        return name and io.TextIOWrapper(io.BytesIO(), codecs.lookup(name).name).encoding  # only text encodings open
    except LookupError:
        raise NavigatorError(f"There is no encoding “{name}”. Try one such as cp1251 or shift_jis.") from None
