"""`navigator export`: a hand-out, a picture or the log, with no display."""

import argparse
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

from msgspec import structs

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import find
from navigator.campaign.records import Ship
from navigator.campaign.space.indexes import has_interior
from navigator.campaign.space.whereabouts import body_of, title_of
from navigator.campaign.style.columns import detail_called
from navigator.campaign.style.public import is_shared
from navigator.campaign.trips import Course, Goal
from navigator.cli.campaigns import check_free
from navigator.cli.report import Report
from navigator.cli.window import require_qt
from navigator.errors import NavigatorError
from navigator.export import formats
from navigator.export.formats import Format, Options, check_target, copy_for, default_size, format_for
from navigator.files.saving import load
from navigator.geometry.scene import Sheet
from navigator.play.gate import Plot
from navigator.players.mentions import clear_for_players
from navigator.rulesets import rulebook

_SIZE = re.compile(r"\s*(\d{1,9})\s*(?:[x×*,]\s*(\d{1,9})\s*)?(?:px)?\s*", re.IGNORECASE)
# Each flag's name in `args`, and the options that it can set.
_FLAGS = {
    "--system": ("system", {"sheet", "systems"}),
    "--view": ("view", {"sheet"}),
    "--size": ("size", {"size"}),
    "--theme": ("theme", {"theme"}),
    "--bare": ("bare", {"bare"}),
    "--to": ("end", {"route"}),
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", type=Path, metavar="CAMPAIGN", help="the .starmap file to read")
    add(
        "--out",
        required=True,
        type=Path,
        metavar="FILE",
        help="ends in .starmap, .html, .png, .svg, .pdf, .md, .csv or .geojson",
    )
    add("--gm", action="store_true", help="the GM's copy, secrets and all; otherwise only what the players know")
    add("--anyway", action="store_true", help="even if the players' text names something hidden")
    add("--force", action="store_true", help="replace the file if it exists; a campaign is backed up first")
    add(
        "--what",
        type=str.lower,
        choices=["log", "systems", "lanes", "recap", "notes", "foundry"],
        help="in a .csv, recap in a .md, notes in a folder, or foundry in a .json (default: log)",
    )
    add("--system", action="append", metavar="NAME", help="the system in a picture; repeat it to choose an atlas's")
    add("--view", type=str.lower, choices=["galaxy", "nav", "orbits", "moons"], help="for moons, --system is a planet")
    add("--size", metavar="PIXELS", help="such as 2048x1536, or the longer side alone (default: 1920)")
    add("--theme", type=str.lower, choices=["dark", "light"], help="of a picture or a page (default: dark)")
    add("--colour-by", "--color-by", metavar="DETAIL", help="colour systems by a detail, such as Region or Faction")
    add("--bare", action="store_true", help="no legend, rulers or title: a virtual tabletop's background")
    add("--to", dest="end", metavar="PLACE", help="brief a route in an atlas, or draw it on a picture")
    add("--from", dest="start", metavar="PLACE", help="where that route starts (default: at the ship)")
    add("--by", type=str.lower, choices=get_args(Goal), default="time", help="what that route is best for")
    add("--lanes-only", action="store_true", help="keep that route to the lanes")


def run(args: argparse.Namespace) -> Report:
    format = format_for(args.out, args.what or "log")
    check_target(args.out, args.campaign)
    if format.id != "notes":
        check_free(args.out, args.force)
    if format.drawn:
        require_qt(on_screen=False)
    campaign = load(args.campaign)
    if not args.gm:
        clear_for_players(campaign, anyway=args.anyway)
    if args.colour_by is not None:
        _colour(campaign, args)
    shown = copy_for(rulebook(), campaign, everything=args.gm)
    copy = shown.campaign
    if format.id == "notes":
        formats.check_notes_folder(args.out, campaign, copy)
    try:
        options = replace(_options(copy, format, args), new=shown.new, changed=shown.changed, since=shown.since)
        course = _course(copy, args) if "route" in format.options else None
    except NavigatorError as error:
        if copy.settings.audience == campaign.settings.audience:
            raise
        _options(campaign, format, args)  # a plain mistake is reported as one
        _course(campaign, args)
        raise NavigatorError(f"{error} Only what the players know is exported, unless you add --gm.") from error
    if course:
        ship = campaign.ships[copy.ship.id] if copy.ship else Ship(id="stand-in", location=course.start or course.end)
        shown = copy_for(rulebook(), campaign, Plot(ship, course), everything=args.gm, players=copy)
        if not shown.route:
            raise NavigatorError(shown.no_route)
        options = replace(options, route=shown.route)
    files = formats.exported_files(rulebook(), copy, format, options, args.out)
    for path in files:
        check_free(path, args.force)
    formats.write_files(files, format)

    unheeded = [
        flag for flag, (name, sets) in _FLAGS.items() if getattr(args, name) and sets.isdisjoint(format.options)
    ]
    unheeded += ["--what"] if args.what and format.suffix != ".csv" and format.id != args.what else []
    what = f"a {format.suffix} file" if format.suffix else "notes"
    warnings = [f"{flag} makes no difference to {what}." for flag in unheeded]
    warnings += formats.remarks_on(copy, format, options, args.out, files)
    audience = copy.settings.audience
    if args.gm and audience != "gm":
        warnings.append(f"{args.campaign} is a players' file, so --gm adds only its own pins and notes.")
    if campaign.systems and not copy.systems:
        warnings.append("The players know of no system yet, so their map is empty. Reveal some, or add --gm.")
    whose = "the GM's copy, with every secret" if audience == "gm" else "what the players know"
    facts = {"file": str(args.out), "format": format.id, "audience": audience, "bytes": sum(map(len, files.values()))}
    facts["files"] = len(files)
    counts = {"systems": len(copy.systems), "lanes": len(copy.lanes), "warnings": warnings}
    then = f"\n{format.help}" if format.id == "foundry" else ""
    return Report(f"Wrote {args.out}: {whose}.{then}", facts | counts, warnings)


def _colour(campaign: Campaign, args: argparse.Namespace) -> None:
    detail = detail_called(campaign, args.colour_by)
    if not (args.gm or is_shared(campaign, detail)):
        raise NavigatorError(
            f"{detail} is not shared with the players, so their map cannot show it. Add --gm for your own copy."
        )
    settings = campaign.settings
    campaign.apply(
        campaign.edit("", [structs.replace(settings, style=structs.replace(settings.style, colour_by=detail))])
    )


def _options(copy: Campaign, format: Format, args: argparse.Namespace) -> Options:
    heeds = format.options
    names = args.system or []
    sheet = _sheet(copy, names, args.view) if "sheet" in heeds else Sheet()
    return Options(
        sheet=sheet,
        size=_size(args.size) if args.size else default_size(sheet, bare=args.bare),
        theme=args.theme or Options.theme,
        bare=args.bare,
        systems=tuple(dict.fromkeys(_system(copy, name) for name in names)) if names and "systems" in heeds else None,
    )


def _system(copy: Campaign, name: str) -> str:
    system = copy.systems[find(copy, name).system]
    if not has_interior(copy, system.id):
        raise NavigatorError(f"{title_of(system)} has no places or terrain to draw.")
    return system.id


def _sheet(copy: Campaign, names: list[str], view: str | None) -> Sheet:
    if len(names) > 1:
        raise NavigatorError("A picture shows one map. Give one --system, or export a .pdf atlas.")
    if view == "galaxy" or not (names or view):
        return Sheet()
    if not names:
        raise NavigatorError(f"--view {view} needs --system, to say whose.")
    system = copy.systems[_system(copy, names[0])]
    if view != "moons":
        return Sheet(system.model if not view else "nav" if view == "nav" else "orbits", system.id)
    if not (planet := body_of(copy, find(copy, names[0]))):
        raise NavigatorError(f"For --view moons, name a planet: --system “{title_of(system)}/PLANET”.")
    return Sheet("orbits", system.id, planet.id)


def _size(text: str) -> tuple[int, int] | int:
    if not (match := _SIZE.fullmatch(text)):
        raise NavigatorError(f"“{text}” is not a size. Write one in pixels, as 2048x1536 or 2048.")
    return (int(match[1]), int(match[2])) if match[2] else int(match[1])


def _course(copy: Campaign, args: argparse.Namespace) -> Course | None:
    if not args.end:
        if args.start:
            raise NavigatorError("--from needs --to, to say where the route ends.")
        return None
    here = copy.ship.location if copy.ship else None
    if not (start := find(copy, args.start, here.system if here else "") if args.start else here):
        raise NavigatorError("There is no ship to start from. Add --from.")
    end = find(copy, args.end, start.system)
    return Course(start=start if args.start else None, end=end, goal=args.by, lanes_only=args.lanes_only)
