"""Every format that a campaign is handed out in. Qt is imported only for those that are drawn."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import NAV_SQUARES
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import title_of
from navigator.document.backups import write_over
from navigator.errors import NavigatorError
from navigator.export import foundry
from navigator.export.fitting import campaign_file
from navigator.export.log import log_csv, log_markdown
from navigator.export.page import page
from navigator.figures import count
from navigator.files.csv_cells import GM_COPY
from navigator.files.galaxy_csv import lanes_csv, systems_csv
from navigator.files.galaxy_geojson import geojson
from navigator.files.saving import explained, load
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.play.gate import Heading, Plot, Showing, Shown, for_players
from navigator.players.recap import recap_markdown
from navigator.progress import Progress, unwatched
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.ruleset import Rulebook


@dataclass(frozen=True)
class Format:
    id: str
    suffix: str
    title: str
    help: str
    options: tuple[str, ...] = ()  # the fields of `Options` that it heeds
    drawn: bool = False
    whole: bool = False  # it shows all that is known, so it counts as a hand-out


_PICTURE = ("sheet", "size", "theme", "bare", "route")
_FOUNDRY_HELP = (
    f"Upload its picture to the top of Foundry's Data folder, then choose Import Data on a scene. {foundry.UNTRIED}"
)
FORMATS = {
    one.id: one
    for one in (
        Format("html", ".html", "Web page", "One offline file, for any browser or phone.", ("theme",), whole=True),
        Format("starmap", ".starmap", "Campaign file", "For this program, to try routes and keep notes.", whole=True),
        Format("png", ".png", "Picture (PNG)", "One map, for chat or a virtual tabletop.", _PICTURE, drawn=True),
        Format("svg", ".svg", "Drawing (SVG)", "One map, sharp at any size.", _PICTURE, drawn=True),
        Format("pdf", ".pdf", "Atlas (PDF)", "Maps and a briefing.", ("systems", "route"), drawn=True, whole=True),
        Format("md", ".md", "Log (Markdown)", "For a wiki or your notes."),
        Format("recap", ".md", "Recap (Markdown)", "The story since the last hand-out."),
        Format("log", ".csv", "Log (CSV)", "For a spreadsheet."),
        Format("systems", ".csv", "Systems (CSV)", "For a spreadsheet. It can be imported again."),
        Format("lanes", ".csv", "Lanes (CSV)", "For a spreadsheet. It can be imported again."),
        Format("notes", "", "Linked notes (Markdown)", "A folder for Obsidian or a wiki: places, missions, evenings."),
        Format("foundry", ".json", "Foundry scene", _FOUNDRY_HELP, ("sheet", "theme", "route"), drawn=True),
        Format("geojson", ".geojson", "Galaxy (GeoJSON)", "For map tools. It can be imported again."),
    )
}  # fmt: skip


@dataclass(frozen=True)
class Options:
    sheet: Sheet = field(default_factory=Sheet)
    size: tuple[int, int] | int = 1920  # or the longer side, with the other to suit the map
    theme: str = "dark"
    bare: bool = False  # with no legend, rulers or title
    systems: tuple[str, ...] | None = None  # None is every system that has a map
    route: Itinerary | None = None
    new: frozenset[str] = frozenset()  # ids revealed since the last hand-out
    since: float = 0.0  # and its hour
    changed: frozenset[str] = frozenset()  # ids renamed, rewritten or closed since then
    picture_name: str = "map.png"  # of the file beside a scene


def default_size(sheet: Sheet, *, bare: bool) -> int:
    """A virtual tabletop wants a nav map's squares to be at least 20 pixels."""
    return NAV_SQUARES * 20 if bare and sheet.view == "nav" else 1920


def format_for(path: Path, what: str = "log") -> Format:
    suffix = path.suffix.lower()
    suffixes = dict.fromkeys(one.suffix for one in FORMATS.values() if one.suffix)
    if what == "notes":
        if suffix in suffixes:
            raise NavigatorError(f"Notes go in a folder, and {path.name} is the name of a file.")
        return FORMATS[what]
    if what == "foundry" or suffix == ".json":
        if (what, suffix) != ("foundry", ".json"):
            raise NavigatorError(
                "A Foundry scene needs --what foundry and a name in .json. GeoJSON's ends in .geojson."
            )
        return FORMATS[what]
    if suffix not in suffixes:
        raise NavigatorError(
            f"The name {path.name} does not say which format to write. End it in {', '.join(suffixes)}."
        )
    if what == "recap" and suffix == ".csv":
        raise NavigatorError("A recap is Markdown. End the name in .md.")
    return FORMATS[what if suffix == ".csv" or (suffix, what) == (".md", "recap") else suffix[1:]]


def check_target(path: Path, source: Path | None) -> None:
    with explained(f"write {path}"):
        if source and path.exists() and source.exists() and path.samefile(source):
            raise NavigatorError(f"{path} is the campaign that is being exported. Choose another name.")


def check_notes_folder(path: Path, campaign: Campaign, copy: Campaign) -> None:
    """The GM's own notes are only ever read, and the players' must not be mixed in with secrets."""
    for folder in campaign.note_folders.values():
        if path.resolve().is_relative_to(folder.path):
            raise NavigatorError(
                f"Your own notes are read from {folder.path}, so nothing is written there. Choose another folder."
            )
    with explained(f"write in {path}"):
        if path.exists() and not path.is_dir():
            raise NavigatorError(f"Notes go in a folder, and {path} is a file.")
        if copy.settings.audience != "gm" and any(path.glob(f"* ({GM_COPY}).md")):
            raise NavigatorError(
                f"{path} holds the GM's notes, with every secret. Choose another folder for the players'."
            )


def check_not_gms(path: Path, copy: Campaign) -> None:
    """A players' copy written over a GM's campaign would destroy its secrets."""
    if copy.settings.audience == "gm" or path.suffix.lower() != ".starmap":
        return
    try:
        audience = load(path).settings.audience
    except NavigatorError:
        return
    if audience == "gm":
        raise NavigatorError(f"{path.name} is a GM's campaign, and its secrets would be lost. Choose another name.")


def copy_for(
    rulebook: Rulebook,
    campaign: Campaign,
    plot: Plot | None = None,
    *,
    everything: bool,
    players: Campaign | None = None,
    progress: Progress = unwatched,
) -> Shown:
    """What an export is made from. `everything` is the GM's copy or, of a players' file, the one with its notes."""
    if not everything:
        return for_players(rulebook, campaign, Showing(plot=plot, hand_out=True), players, progress)
    copy = campaign.snapshot()
    if not plot:
        return Shown(copy)
    try:
        route = plot.option.truth if plot.option else plan_journey(rulebook, copy, plot.ship, plot.course, progress)
    except NavigatorError as error:
        return Shown(copy, no_route=str(error))
    return Shown(copy, heading=Heading(plot.ship.id, route))


def file_name(copy: Campaign, format: Format) -> str:
    name = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", copy.settings.name).split())[:60].strip(". ") or "Campaign"
    part = {"md": " log", "recap": " recap", "log": " log", "systems": " systems", "lanes": " lanes"}.get(format.id, "")
    part = " notes" if format.id == "notes" else part
    return f"{name}{part} ({GM_COPY if copy.settings.audience == 'gm' else 'players'}){format.suffix}"


def exported(
    rulebook: Rulebook, copy: Campaign, format: Format, options: Options | None = None, progress: Progress = unwatched
) -> bytes:
    """`copy` and the options' route come from `copy_for`: nothing here sees any other campaign."""
    options = options or Options()
    if format.id == "notes":
        return b"\n".join(b"==> %s\n%s" % (name.encode(), note) for name, note in _notes(copy, progress).items())
    if format.drawn:
        return _drawn(copy, format, options, progress)
    if format.id == "html":
        return page(rulebook, copy, options.theme, progress, options.new | options.changed, options.since)
    if format.id == "recap":
        return recap_markdown(copy, options.since, options.new).encode()
    writers = {"starmap": campaign_file, "md": log_markdown, "log": log_csv, "systems": systems_csv, "lanes": lanes_csv}
    return geojson(copy) if format.id == "geojson" else writers[format.id](copy)


def exported_files(
    rulebook: Rulebook, copy: Campaign, format: Format, options: Options, path: Path, progress: Progress = unwatched
) -> dict[Path, bytes]:
    """Every file of the export. Notes go inside `path`, and a scene's picture goes beside it."""
    if format.id == "notes":
        return {path / name: note for name, note in _notes(copy, progress).items()}
    if format.id != "foundry":
        return {path: exported(rulebook, copy, format, options, progress)}
    from navigator.render.draw.theme import theme
    from navigator.render.print.pictures import png_through

    beside = path.with_suffix(".png")
    scene = exported(rulebook, copy, format, replace(options, picture_name=beside.name), progress)
    camera = foundry.layout_of(copy, options.sheet).camera
    return {
        beside: png_through(copy, options.sheet, camera, theme(options.theme), route_overlay(options.route)),
        path: scene,
    }


def write_files(files: Mapping[Path, bytes], format: Format, progress: Progress = unwatched) -> None:
    for done, (path, data) in enumerate(files.items()):
        progress(done / len(files), f"Writing {path.name}")
        if format.id != "notes":
            write_over(path, data)
            continue
        with explained(f"write {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():  # There is nothing to lose, and waiting for the disk each time would take minutes.
                path.write_bytes(data)
            elif path.read_bytes() != data:
                write_over(path, data)


def remarks_on(copy: Campaign, format: Format, options: Options, path: Path, files: Collection[Path]) -> list[str]:
    """What the GM should know about an export that has been written."""
    if format.id == "foundry":
        crowded = options.sheet.view == "galaxy" and len(copy.systems) > foundry.MOST_PINS
        pins = f"Only the {foundry.MOST_PINS:,} most important systems have pins." if crowded else ""
        return list(filter(None, [foundry.layout_of(copy, options.sheet).remark, pins]))
    own = {file.relative_to(path).parts[0] for file in files} if format.id == "notes" else set()
    if older := [one for folder in sorted(own) for one in sorted((path / folder).rglob("*.md")) if one not in files]:
        return [f"The folder also holds {count(len(older), 'note')} from before, such as {older[0].name}."]
    return []


def _notes(copy: Campaign, progress: Progress) -> dict[str, bytes]:
    from navigator.export.notes import notes_of

    return notes_of(copy, progress)


def route_overlay(itinerary: Itinerary | None) -> Overlay:
    if not itinerary:
        return Overlay()
    routes = tuple(DrawnRoute(stage.track, marks=stage.plan.marks) for stage in itinerary.stages if stage.track)
    return Overlay(routes=routes, start=itinerary.course.start, end=itinerary.course.end)


def picture(copy: Campaign, format: Format, options: Options, overlay: Overlay) -> bytes:
    from navigator.render.draw.theme import theme
    from navigator.render.print.pictures import natural_size, png, svg

    sheet = options.sheet
    draw = png if format.id == "png" else svg
    size = natural_size(copy, sheet, options.size) if isinstance(options.size, int) else options.size
    return draw(copy, sheet, size, theme(options.theme), furniture=not options.bare, overlay=overlay)


def sheets_of(campaign: Campaign, system: str) -> Iterator[tuple[str, Sheet]]:
    """A system's maps, each with its title."""
    name = title_of(campaign.systems[system])
    yield f"{name}: nav map", Sheet("nav", system)
    yield f"{name}: orbits", Sheet("orbits", system)
    for planet in dict.fromkeys(place.parent for place in places_in(campaign, system) if place.parent):
        yield f"{name}: moons of {title_of(campaign.places[planet])}", Sheet("orbits", system, planet)


def _drawn(copy: Campaign, format: Format, options: Options, progress: Progress) -> bytes:
    from navigator.render.draw.theme import theme
    from navigator.render.print.atlas import atlas
    from navigator.render.print.pictures import heading

    wanted = (
        (options.systems or ()) if format.id == "pdf" else filter(None, [options.sheet.system, options.sheet.around])
    )
    if not all(copy.get(id) for id in wanted):
        raise NavigatorError("The players do not know that map. Reveal it, or export the GM's copy.")
    if format.id == "pdf":
        return atlas(copy, options.systems, options.route, progress)
    if format.id == "foundry":
        title = ": ".join(filter(None, [*heading(copy, options.sheet), GM_COPY * (copy.settings.audience == "gm")]))
        layout = foundry.layout_of(copy, options.sheet)
        return foundry.scene(copy, options.sheet, layout, title, options.picture_name, theme(options.theme).space)
    return picture(copy, format, options, route_overlay(options.route))
