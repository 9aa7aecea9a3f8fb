"""Importing in tests: from text, from bytes or from the fixtures."""

from pathlib import Path

from navigator.campaign.space.grids import cell_name
from navigator.files.format import decode, encode
from navigator.files.importers.choices import Choices
from navigator.files.importers.importing import import_map
from navigator.files.importers.sources import open_sources
from navigator.rulesets import rulebook

MAPS = Path(__file__).parents[2] / "fixtures" / "maps"


def imported(*parts, into=None, **choices):
    """Paths are files and text is pasted. Whatever is imported must save and open again."""
    paths, texts = [p for p in parts if isinstance(p, Path)], [p for p in parts if isinstance(p, str)]
    result = import_map(rulebook(), open_sources(paths, texts), Choices(**choices), into)
    assert decode(encode(result.campaign)) == result.campaign
    return result


def written(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def named(result, name, table="systems"):
    [record] = [one for one in result.campaign.tables[table].values() if one.name == name]
    return record


def positions(result):
    return {system.name: (system.x, system.y) for system in result.campaign.systems.values()}


def cells(result):
    return {name: cell_name(result.campaign.settings, at) for name, at in positions(result).items()}


def lanes(result):
    """By their ends, as "A-B" in alphabetical order, or "A>B" if one-way."""
    systems, found = result.campaign.systems, {}
    for lane in result.campaign.lanes.values():
        ends = [systems[lane.a].name, systems[lane.b].name]
        found[">".join(ends) if lane.one_way else "-".join(sorted(ends))] = lane
    assert len(found) == len(result.campaign.lanes)
    return found


def warnings(result):
    return "\n".join(map(str, result.notices))
