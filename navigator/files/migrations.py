"""Bringing an older file up to date, as plain JSON, before anything checks it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from navigator.campaign.campaign import RECORD_TYPES
from navigator.campaign.records import Settings
from navigator.files import old_log
from navigator.files.faults import Unreadable
from navigator.files.old_things import update_things
from navigator.files.one_scale import travel_by_orbits
from navigator.rulesets import rulebook

Json = dict[str, Any]


def _from_1(file: Json) -> None:
    """Format 2 only adds fields. Where a default would not play as before, the old value is written in."""
    ships: dict[str, list[str]] = {}
    with suppress(LookupError, TypeError, AttributeError):  # a damaged file is refused later, with its cause
        file["settings"] |= {"traders": 0, "raiders": 0}
        for ship in file.get("ships", ()):
            ships.setdefault(ship.get("name", ""), []).append(ship["id"])
        # An entry of the log named its ship only in words.
        for entry in file.get("log", ()):
            named = ships.get((entry.get("truth") or entry.get("told") or {}).get("ship", ""), [])
            if len(named) == 1:
                entry["ship"] = named[0]


def _from_2(file: Json) -> None:
    """Format 3 only adds fields. Where a default would not play as before, the old value is written in."""
    old_log.add_facts(file)
    travel_by_orbits(file)
    update_things(file)


# The first takes a file from version 1 to 2, in place; and so on. Adding one makes a new format version.
MIGRATIONS: list[Callable[[Json], None]] = [_from_1, _from_2]
VERSION = len(MIGRATIONS) + 1
NEWER = "Update Star-Map Navigator to open it."


def rule_versions(settings: Settings) -> dict[str, int]:
    """As a file states them. In memory, the settings hold only those of rulesets that are not installed."""
    installed = rulebook().rulesets
    absent = {id: version for id, version in settings.rule_versions.items() if id not in installed}
    return absent | {id: ruleset.version for id, ruleset in installed.items() if ruleset.version > 1}


def migrate(file: Json) -> None:
    for migration in MIGRATIONS[file["version"] - 1 :]:
        migration(file)
    file["version"] = VERSION


def migrate_rules(file: Json) -> None:
    """The file must already have the shape of this version."""
    installed, versions = rulebook().rulesets, file["settings"].get("rule_versions", {})
    # A file omits defaults, so a ruleset must be able to write in an old one even where no option was set.
    options = file["settings"].setdefault("rules", {})
    unset = [id for id, ruleset in installed.items() if versions.get(id, 1) < ruleset.version and id not in options]
    options |= {id: {} for id in unset}
    for table, rules in _rules_in(file):
        for id in rules.keys() & installed.keys():
            ruleset, version = installed[id], versions.get(id, 1)
            if version > ruleset.version:
                raise Unreadable(f"holds data from a newer version of the {ruleset.name} rules, in {table}. {NEWER}")
            for step in range(max(version, 1), ruleset.version):
                try:
                    rules[id] = ruleset.migrate(table, rules[id], step)
                except (LookupError, TypeError, ValueError) as error:
                    if table == "settings" and id in unset:
                        break  # it has no old default to write in, and expects options that were set
                    raise Unreadable(f"is damaged in {table}: its {id} data cannot be updated ({error}).") from error
    for id in unset:
        if not options[id]:
            del options[id]


def _rules_in(file: Json) -> Iterator[tuple[str, Json]]:
    """The rulesets' data on each record, and on the courses and steps of journeys and trips."""
    carriers = [("settings", file["settings"])]
    carriers += [(kind.table, record) for kind in RECORD_TYPES for record in file.get(kind.table, ())]
    carriers += [("courses", journey["course"]) for journey in file.get("journeys", ())]
    for trip in filter(None, (ship.get("trip") for ship in file.get("ships", ()))):
        carriers += [("courses", trip.get("course")), ("steps", (trip.get("flight") or {}).get("step"))]
        carriers += [("steps", step) for step in trip.get("ahead", ())]
    return ((table, carrier["rules"]) for table, carrier in carriers if carrier and "rules" in carrier)
