"""Format 2's ship templates, jump points and hazards, brought up to date as plain JSON."""

from contextlib import suppress
from typing import Any

Json = dict[str, Any]
_MOST_SI = 1_000_000
_ORDINARY_SI = 400


def update_things(file: Json) -> None:
    for update in (_templates_into_library, _mark_signposts, _forget_replaced_kinds):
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
    """Format 2 renamed a jump point along with a system if it had exactly this name."""
    names = {system["id"]: system.get("name", "") for system in file.get("systems", ())}
    places = {place["id"]: place for place in file.get("places", ())}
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
