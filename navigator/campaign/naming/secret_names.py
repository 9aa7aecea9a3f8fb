"""Names that would give a secret away: a jump point's, which says where it leads."""

from collections import defaultdict

import numpy as np

from navigator.campaign.campaign import LANE_ENDS, Campaign, reading
from navigator.campaign.records import Place
from navigator.campaign.space.indexes import KNOWN, Galaxy

STAND_IN = "Jump point"
_PREFIX = "jump to "
_READS = (
    *reading("systems", "name", "known"),
    *LANE_ENDS,
    *reading("lanes", "known", "a_point", "b_point"),
    *reading("places", "name", "kind"),
)


def public_name(campaign: Campaign, place: Place) -> str:
    """What the players call a place that they have charted."""
    return STAND_IN if place.id in telltale_points(campaign) else place.name


def telltale_points(campaign: Campaign) -> frozenset[str]:
    """The jump points that are named for a system which the players have not charted, or for a hidden lane's end."""
    return campaign.derived("telltale points", _READS, lambda: _telltale(campaign))


def _telltale(campaign: Campaign) -> frozenset[str]:
    if not campaign.places:
        return frozenset()
    galaxy, found = campaign.index(Galaxy), set[str]()
    uncharted = galaxy.alive & (galaxy.known != KNOWN["charted"])
    hidden = galaxy.lane_known == KNOWN["hidden"]
    for near, far, field in ((0, 1, "a_point"), (1, 0, "b_point")):
        secret = galaxy.lane_alive & ~uncharted[galaxy.ends[:, near]] & (hidden | uncharted[galaxy.ends[:, far]])
        for slot in np.flatnonzero(secret):
            point = campaign.places.get(getattr(campaign.lanes[galaxy.lane_ids[slot]], field))
            beyond = campaign.systems[galaxy.ids[galaxy.ends[slot, far]]].name.casefold()
            if point and point.kind == "jump-point" and beyond and beyond in point.name.casefold():
                found.add(point.id)
    if uncharted.any():  # a point keeps its name when its lane is deleted
        named = campaign.derived("points by far end", reading("places", "name", "kind"), lambda: _by_far_end(campaign))
        for slot in np.flatnonzero(uncharted) if named else ():
            found.update(named.get(campaign.systems[galaxy.ids[slot]].name.casefold(), ()))
    return frozenset(found)


def _by_far_end(campaign: Campaign) -> dict[str, list[str]]:
    points = defaultdict(list)
    for place in campaign.places.values():
        if place.kind == "jump-point" and (name := place.name.casefold()).startswith(_PREFIX):
            points[name.removeprefix(_PREFIX)].append(place.id)
    return points
