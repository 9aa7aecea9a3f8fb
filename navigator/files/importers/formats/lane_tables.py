"""Tables of lanes and of routes."""

from contextlib import suppress

from navigator.errors import NavigatorError
from navigator.files.importers.build.draft import End, Fields, Frame, LaneChain, Stop, Vertex
from navigator.files.importers.formats.rows import Rows
from navigator.files.importers.notices import quoted
from navigator.files.importers.read import cells
from navigator.files.importers.read.name_lists import names_in
from navigator.files.importers.read.roles import is_header


def read_lanes(rows: Rows) -> None:
    """A row is a lane, a whole route, or one stop of the route that it names."""
    draft, columns, listed = rows.draft, rows.columns, rows.lister("stops")
    has = [end in columns or f"{end}-id" in columns for end in ("from", "to")]
    if has[0] != has[1] and "stops" not in columns:
        lacks = "to" if has[0] else "from"
        raise NavigatorError(f"{rows.table.name} has a column for only one end of its lanes (--map {lacks}=COLUMN).")
    if all(ends := [rows.header("from"), rows.header("to")]) and not any(map(is_header, ends)):
        draft.guess(f"{rows.table.name} was taken for lanes from {quoted(ends[0])} to {quoted(ends[1])}.")
    routes, orders = [], []
    for where in rows:
        if not any(map(str.isalpha, rows["to"])) and not draft.find(rows["from"]) and rows.is_total():
            continue
        fields = _lane_fields(rows)
        if id := rows.own_id("lanes"):
            fields["id"] = id
        stops: list[Stop] = [*_end(rows, "from"), *listed()]
        stops += [Vertex(Frame(up=rows.table.up), at) for at in rows.read("line", cells.corners_in) or ()]
        for last in _last_stops(rows):
            routes.append(LaneChain(where, stops + last, fields))
            orders.append(rows.number("order"))
    if "stops" in columns and all(len(route.stops) <= 1 for route in routes):
        routes = _joined(routes, orders)
    _guess_major(rows, routes)
    draft.chains += routes


def _end(rows: Rows, end: str) -> list[Stop]:
    name, id = rows[end], rows[f"{end}-id"]
    return [End(name, id)] if id else [name] if name else []


def _last_stops(rows: Rows) -> list[list[Stop]]:
    """One cell may list several systems, each with a lane from the same one."""
    several = [] if rows["to-id"] or rows["record"] else names_in(rows["to"], rows.draft.find)
    return [[name] for name in several] if any(map(rows.draft.find, several)) else [_end(rows, "to")]


def _lane_fields(rows: Rows) -> Fields:
    fields = rows.fields(kind=("major", cells.MAJOR.read), one_way=("one-way", cells.ONE_WAY.read))
    if (one_way := rows.read("two-way", cells.TWO_WAY.read)) is not None:
        fields["one_way"] = one_way
    if rows["kind"]:
        with suppress(ValueError):  # whatever it says is among the details
            fields["kind"] = cells.LANE_KIND.read(rows["kind"])
    return fields


def _joined(rows: list[LaneChain], orders: list[float | None]) -> list[LaneChain]:
    """Rows of one stop each, as routes. A row that names no route carries on the one above it."""
    members: dict[str, list[tuple[float, LaneChain]]] = {}
    name = ""
    for route, order in zip(rows, orders, strict=True):
        name = cells.key_of(route.fields["name"]) or name
        earlier = members.setdefault(name, [])
        earlier.append((order if order is not None else earlier[-1][0] if earlier else 0, route))
    return [
        LaneChain(
            own[0][1].where,
            [s for _, one in sorted(own, key=lambda pair: pair[0]) for s in one.stops],
            own[0][1].fields,
        )
        for own in members.values()
    ]


def _guess_major(rows: Rows, routes: list[LaneChain]) -> None:
    """In a list of named routes that does not grade them, the trunk routes are those that run far the longest."""
    if len(routes) < 5 or "line" in rows.columns or any("kind" in route.fields for route in routes):
        return
    least = max(2 * sum(len(route.stops) for route in routes) / len(routes), 8)
    if trunks := [route for route in routes if len(route.stops) >= least and route.fields["name"]]:
        for route in trunks:
            route.fields["kind"] = "major"
        names = ", ".join(route.fields["name"] for route in trunks[:12]) + ("…" if len(trunks) > 12 else "")
        rows.draft.guess(f"The longest routes were taken for the major ones: {names}.")
