"""Tables of what has a place in the galaxy: systems and regions."""

from contextlib import suppress

from navigator.campaign.fields import Point
from navigator.files.importers.build.draft import Area, Fields, Frame, LaneChain, Star
from navigator.files.importers.formats.positions import positioner
from navigator.files.importers.formats.rows import Rows
from navigator.files.importers.notices import Where, quoted
from navigator.files.importers.read import cells
from navigator.files.importers.read.roles import SAYS_SECRET
from navigator.files.limits import check_counts


def read_systems(rows: Rows, *, shift: tuple[int, int] = (0, 0), hex_parsecs: float | None = None) -> list[Star]:
    """`shift` moves a sector's hexes to where it lies among the others."""
    draft, first = rows.draft, len(rows.draft.stars)
    check_counts({"systems": first + len(rows.table.rows)})
    position, links = positioner(rows, shift, hex_parsecs), rows.lister("links")
    secret_links = rows.lister("links", SAYS_SECRET.search)
    placed, counted_from = rows.decision.placed, rows.decision.counted_from
    if counted_from is not None:
        draft.guess(
            f"Lanes were taken to go by the rows of {rows.table.name}, counted from {counted_from} (--map id=COLUMN)."
        )
    # With nothing but its name to tell a system by, a row that repeats one tells more of it.
    by_name = not placed and (rows.decision.joined or ("id" not in rows.columns and counted_from is None))
    by_row: dict[Where, tuple[Star, Fields]] = {}
    met: dict[object, Star] = {}
    for number, where in enumerate(rows, counted_from or 0):
        if rows.is_total():
            continue
        fields = _fields(rows)
        lane = {"known": "hidden"} if rows.on_hidden_sheet else {}
        if by_name and len(known := draft.find(rows["name"])) == 1:
            by_row[where] = known[0], lane
            if known[0].where.source:  # the campaign's own stay as they are
                _add_to(known[0], fields if not lane else fields | {"known": "charted"})
            continue
        if rows.decision.joined:
            rows.note("skipped, as it does not name one system of the map", quoted(rows["name"]))
            continue
        frame, at, cell, z = position()
        if not frame and not fields["name"] and not rows["id"]:
            draft.drop(where, "it has neither a name nor a position", quoted(" ".join(rows.row)))
            continue
        if not fields["name"] and "name" in rows.columns:
            rows.note("has no name, and became an unnamed system")
        star = Star(where, fields, frame, at, cell, z, lost=placed and not frame)
        if "links" in rows.columns and frame and star.name:  # A system may have a row for each of its links.
            twin = met.setdefault((star.name, at, cell, z), star)
            if twin is not star:
                _add_to(twin, fields)
                by_row[where] = twin, lane
                continue
        star.id = rows.own_id("systems") or star.id
        ids = (rows["id"] if counted_from is None else str(number), rows["record"], *fields.get("aliases", ()))
        draft.add(star, ids, cell if frame and frame.measure == "hexes" else None)
        by_row[where] = star, lane
    if "links" in rows.columns:  # only now can a name with a comma in it be told from a list
        only_links = not draft.into.systems and not any(star.frame for star in draft.stars)
        for where in rows.again():
            secret = set(secret_links())
            for name in links() if where in by_row else ():
                star, lane = by_row[where]
                lane = {"known": "hidden"} if name in secret else lane
                if only_links and not draft.find(name):
                    draft.add(Star(where, {"name": draft.name(where, name), **lane}))
                    rows.note("links to a system with no row of its own, which was added", quoted(name))
                draft.chains.append(LaneChain(where, [star, name], lane, both_listed=True))
    return draft.stars[first:]


def _fields(rows: Rows) -> Fields:
    fields = rows.fields(
        port=("port", cells.PORT.read), model=("model", cells.MODEL.read), landmark=("landmark", cells.FLAG.read)
    )
    if rows["star"]:
        with suppress(ValueError):  # whatever it says is among the details
            fields["star"] = cells.STAR.read(rows["star"])
    if "name" not in rows.columns and not rows["id"].isdigit():
        fields["name"] = rows.draft.name(rows.where, rows["id"])
    return fields


def _add_to(star: Star, fields: Fields) -> None:
    """What the system already has stays, except that either table can hide it."""
    details = tuple(dict.fromkeys(star.fields.get("details", ()) + fields.get("details", ())))
    known = {"known": fields["known"]} if fields.get("known", "charted") != "charted" else {}
    star.fields = fields | star.fields | {"details": details} | known


def read_regions(rows: Rows) -> None:
    for where in rows:
        fields = rows.fields()
        said = " ".join([fields["name"], *(value for _, value in fields.get("details", ()))]).casefold()
        fields.setdefault("kind", "nebula" if "nebula" in said else "territory")
        if rows["faction"]:
            fields["faction"] = rows.draft.faction(rows.draft.name(where, rows["faction"]), rows["colour"])
        if id := rows.own_id("regions"):
            fields["id"] = id
        rows.draft.areas.append(Area(where, Frame(up=rows.table.up), rows.read("outline", _rings) or [[]], fields))


def _rings(outline: str) -> list[list[Point]]:
    return [cells.corners_in(ring) for ring in outline.split("\n\n")]
