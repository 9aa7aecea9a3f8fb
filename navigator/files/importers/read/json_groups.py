"""Systems that a JSON file writes inside their sectors or clusters."""

from contextlib import suppress
from typing import Any

import numpy as np

from navigator.campaign.fields import Point
from navigator.files.importers.read.cells import number_in
from navigator.files.importers.read.json_rows import POSITION_KEYS, flattened, is_secret, text_of
from navigator.files.importers.read.roles import header_word, heads

_SYSTEMS = ("systems", "solarsystems", "starsystems")
STARS = (*_SYSTEMS, "stars", "worlds", "planets")
_ROOM = 0.25  # of the way to the next group: how far a member may lie from its own
Entry = dict[str, str]


def is_placed(item: Any) -> bool:
    return isinstance(item, dict) and any(
        heads(key, "x") or heads(key, "hex") or header_word(key) in (*POSITION_KEYS, "left", "q") for key in item
    )


def members_of(groups: list[Any]) -> list[Entry]:
    """Each with its group's name, and on the same map as the members of the other groups."""
    found = [(group, members) for group in groups if (members := _members(group))]
    centres = [_point(dict(flattened(group))) for group, _ in found]
    if len(found) > 1 and None not in centres:
        _gather(np.array(centres), [members for _, members in found])
    return [member for _, members in found for member in members]


def _members(group: Any) -> list[Entry]:
    members = []
    for key, items in group.items() if isinstance(group, dict) else ():
        if isinstance(items, list) and header_word(key) in (_SYSTEMS if is_placed(group) else STARS):
            own = {"Group": text_of(group.get("name")), "Hidden": "yes" if is_secret(group) else ""}
            told = {key: text for key, text in own.items() if text}
            members += [dict(flattened(item)) | told for item in items if is_placed(item)]
    return members


def _axes(entry: Entry) -> list[str]:
    pairs = (("x", "left"), ("y", "top"))
    return [next((key for key in entry if heads(key, axis) or header_word(key) == side), "") for axis, side in pairs]


def _point(entry: Entry) -> Point | None:
    with suppress(KeyError, ValueError):
        x, y = (number_in(entry[key].rstrip("%")) for key in _axes(entry))
        return x, y
    return None


def _gather(centres: Any, groups: list[list[Entry]]) -> None:
    """Where most members are nearer to another group than to their own, each group has a little map of its own."""
    from scipy.spatial import KDTree

    placed = [(slot, member, at) for slot, members in enumerate(groups) for member in members if (at := _point(member))]
    if not placed:
        return
    own = np.array([slot for slot, _, _ in placed])
    points = np.array([at for _, _, at in placed])
    tree = KDTree(centres)
    if np.mean(tree.query(points)[1] == own) <= 0.6:
        room = _ROOM * np.median(np.asarray(tree.query(centres, k=2)[0])[:, 1])
        offsets = points - (points.min(axis=0) + points.max(axis=0)) / 2
        points = centres[own] + offsets * room / (np.hypot(*offsets.T).max() or 1)
    for (_, member, _), point in zip(placed, points.tolist(), strict=True):
        member.update(zip(_axes(member), (f"{axis:.12g}" for axis in point), strict=True))
