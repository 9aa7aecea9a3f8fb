"""Where a jump point leads."""

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.space.indexes import Galaxy


def exits(campaign: Campaign, location: Location) -> list[Location]:
    """The far end of each lane that can be entered at this place."""
    if not location.place:
        return []
    lanes = [campaign.lanes[id] for id in campaign.index(Galaxy).lanes_at(location.system)]
    out = [Location(system=lane.b, place=lane.b_point) for lane in lanes if lane.a_point == location.place]
    back = [lane for lane in lanes if lane.b_point == location.place and not lane.one_way]
    return out + [Location(system=lane.a, place=lane.a_point) for lane in back]
