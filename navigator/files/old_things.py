"""Format 2's ship templates, jump points, hazards and encounters, brought up to date as plain JSON."""

import re
from contextlib import suppress
from typing import Any

Json = dict[str, Any]
_MOST_SI = 1_000_000
_ORDINARY_SI = 400
_MOST_IN_A_GROUP = 40
_UNNAMED = re.compile(r"Jump point( \d+)?")
_COUNTED = re.compile(r"(\d{1,3}) × (.+)")


def update_things(file: Json) -> None:
    for update in (_templates_into_library, _mark_signposts, _forget_replaced_kinds, _open_sheets):
        with suppress(LookupError, TypeError, AttributeError):  # A damaged file is refused later, with its cause.
            update(file)


def _templates_into_library(file: Json) -> None:
    """A template becomes a craft that no random encounter draws on, as none drew on templates."""
    craft = []
    for template in file.get("templates", ()):
        values = dict(template.get("values", {}))
        si = min(max(values.pop("si", _ORDINARY_SI), 1), _MOST_SI)
        silhouette = values.pop("silhouette", "arrow")
        craft.append(template | {"si": si, "silhouette": silhouette, "roams": False, "values": values})
    file["roster"] = [*file.get("roster", ()), *craft]
    file.pop("templates", None)


def _mark_signposts(file: Json) -> None:
    """Format 2 renamed a jump point along with a system if it had exactly this name, or on linking if it had none."""
    names = {system["id"]: system.get("name", "") for system in file.get("systems", ())}
    places = {place["id"]: place for place in file.get("places", ())}
    for one in places.values():
        if one.get("kind") == "jump-point" and _UNNAMED.fullmatch(one.get("name", "")):
            one["signpost"] = True
    for lane in file.get("lanes", ()) if places else ():
        for point, far in (("a_point", "b"), ("b_point", "a")):
            place = places.get(lane.get(point))
            if place and place.get("name") == f"Jump to {names[lane[far]]}":
                place["signpost"] = True


def _forget_replaced_kinds(file: Json) -> None:
    """In format 2 a hazard of the GM's own took the place of a terrain's kind. Now it adds to it."""
    for terrain in file.get("terrain", ()):
        if terrain.get("hazard"):
            terrain.pop("kind", None)


def _open_sheets(file: Json) -> None:
    """In format 2, the craft of an encounter in use stayed on the map until the clock moved. It now gets its sheet."""
    entry = file["log"][-1]
    if not entry["truth"]["met"]["craft"] or entry["when"] != file["settings"].get("clock", 0):
        return
    ours = [one for one in file["ships"] if entry["ship"] in (one["id"], one.get("leader"))]
    label, group = _read_group(file, entry["truth"]["outcome"])
    encounters = file.setdefault("encounters", [])
    over = (one for one in encounters if one.get("state") == "over" and one.get("ship") == entry["ship"])
    encounter = next((one for one in over if label and label == (one.get("name") or one.get("shown_as"))), None)
    if not encounter:  # Only the log remembers a random one.
        encounter = {"id": f"{entry['id']}-met", "random": True, "hour": entry["when"], "ship": entry["ship"]}
        encounter |= {"group": group, "notes": entry.get("notes", "")}
        encounters.append(encounter)
    rows = [{"ship": one["id"]} for one in ours if one.get("status") != "destroyed"]
    rows += [{"craft": id, "opposing": True} for id in encounter.get("group", ())]
    encounter |= {"state": "open", "fight": {"entry": entry["id"], "rows": rows}}
    for account in filter(None, (entry["truth"], entry.get("told"))):
        if account.get("met"):
            account["met"]["open"] = True


def _read_group(file: Json, outcome: str) -> tuple[str, list[str]]:
    """The label and the ids of the craft in words such as "The bait: 2 × Raider, Sloop"."""
    ids = {craft.get("name", ""): craft["id"] for craft in file["roster"]}
    label, _, listed = outcome.rpartition(": ")
    group: list[str] = []
    for words in listed.split(", "):
        many, name = counted.groups() if (counted := _COUNTED.fullmatch(words)) else ("1", words)
        group += [ids[name]] * int(many) if name in ids else []
    return (label, group[:_MOST_IN_A_GROUP]) if group else (outcome, [])
