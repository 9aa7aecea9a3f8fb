"""Systems and lanes as CSV that imports again. The headers are those that the importer knows for its own."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TypeVar

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Lane, System, Thing
from navigator.campaign.space.grids import cell_name
from navigator.files.csv_cells import COPY, GM_COPY, csv_bytes

T = TypeVar("T", bound=Thing)
# Headers start so, or a detail called "Name" or "X" would be taken for the real thing.
DETAIL, SHARED = "Detail: ", "Shared: "


def systems_csv(campaign: Campaign) -> bytes:
    systems = sorted(campaign.systems.values(), key=lambda system: (not system.name, system.name.casefold()))
    return csv_bytes(*sheet_of(campaign, systems, system_columns(campaign)))


def lanes_csv(campaign: Campaign) -> bytes:
    return csv_bytes(*sheet_of(campaign, campaign.lanes.values(), lane_columns(campaign)))


def system_columns(campaign: Campaign) -> dict[str, Callable[[System], object]]:
    settings = campaign.settings
    columns: dict[str, Callable[[System], object]] = {
        "Name": lambda system: system.name,
        "X (pc)": lambda system: system.x,
        "Y (pc, down)": lambda system: system.y,
    }
    if settings.grid != "none":
        left, top = settings.grid_origin
        header = f"{settings.grid.capitalize()} (size {settings.grid_size} origin {left} {top})"
        columns[header] = lambda system: cell_name(settings, (system.x, system.y))
    charted: dict[str, Callable[[System], object]] = {
        "Star": lambda system: system.star,
        "Port": lambda system: "yes" if system.port else "no",
        "Travel by": lambda system: system.model,
    }
    return columns | _if_known(campaign, charted)


def lane_columns(campaign: Campaign) -> dict[str, Callable[[Lane], object]]:
    charted: dict[str, Callable[[Lane], object]] = {
        "Kind": lambda lane: lane.kind,
        "One way": lambda lane: "yes" if lane.one_way else "no",
    }
    return {
        "From": lambda lane: campaign.systems[lane.a].name,
        "To": lambda lane: campaign.systems[lane.b].name,
        "Name": lambda lane: lane.name,
        **_if_known(campaign, charted),
        "From id": lambda lane: lane.a,
        "To id": lambda lane: lane.b,
    }


def _if_known(campaign: Campaign, columns: dict[str, Callable[[T], object]]) -> dict[str, Callable[[T], object]]:
    """In the players' copy a thing that is only detected has these at their defaults, which are not facts."""

    def or_blank(value: Callable[[T], object]) -> Callable[[T], object]:
        return lambda thing: value(thing) if thing.known == "charted" else ""

    return columns if campaign.settings.audience == "gm" else {header: or_blank(one) for header, one in columns.items()}


def sheet_of(
    campaign: Campaign, things: Collection[T], own: Mapping[str, Callable[[T], object]]
) -> tuple[list[str], Iterator[list[object]]]:
    """The header and the rows: the table's `own` columns, and then those that every kind of thing has."""
    seldom: dict[str, Callable[[T], object]] = {
        "Description for players": lambda thing: thing.description,
        "GM notes": lambda thing: thing.notes,
        "Rules data": lambda thing: msgspec.json.encode(thing.rules).decode() if thing.rules else "",
    }
    columns: dict[str, Callable[[T], object]] = {
        **own,
        "Players know": lambda thing: thing.known,
        **{header: value for header, value in seldom.items() if any(map(value, things))},
        "Navigator id": lambda thing: thing.id,
    }
    if campaign.settings.audience == "gm":
        columns[COPY] = lambda _: GM_COPY
    details = [dict(_details(thing)) for thing in things]
    keys: list[tuple[str, int]] = []
    for own_keys in dict.fromkeys(map(tuple, details)):
        for at, key in enumerate(own_keys):
            if key not in keys:  # before any that this record has after it, so that each keeps its order
                keys.insert(min((keys.index(k) for k in own_keys[at + 1 :] if k in keys), default=len(keys)), key)
    rows = (
        [*(value(thing) for value in columns.values()), *(one.get(key, "") for key in keys)]
        for thing, one in zip(things, details, strict=True)
    )
    return [*columns, *(header for header, _ in keys)], rows


def _details(thing: Thing) -> Iterator[tuple[tuple[str, int], str]]:
    """By header and by how often it has come up, since a record may have two details of one name."""
    if thing.details or thing.shared:
        met: Counter[str] = Counter()
        for prefix, pairs in ((DETAIL, thing.details), (SHARED, thing.shared)):
            for key, value in pairs:
                met[prefix + key] += 1
                yield (prefix + key, met[prefix + key]), value
