"""Where in a system a jump ends: at its edge, or nearer or farther as the jump is accurate."""

from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR
from navigator.campaign.parts.locations import NAV_SQUARES, Location, Orbit
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import is_placed, location_of, orbit_of, square_of
from navigator.figures import count, nearest


class Approach(Struct, frozen=True):
    edge: Location
    aim: Location
    mark: Location  # the aim as bare coordinates, on the same map as the edge

    @classmethod
    def of(cls, campaign: Campaign, edge: Location, aim: Location) -> "Approach":
        """A ship bound for nowhere in particular aims at the system's port."""
        if not is_placed(aim):
            ports = [place for place in places_in(campaign, edge.system) if place.has_fuel and place.known == "charted"]
            ports.sort(key=lambda place: (not place.has_surface, bool(place.parent), place.id))
            aim = location_of(ports[0]) if ports else edge
        square, orbit = edge.square and square_of(campaign, aim), edge.orbit and orbit_of(campaign, aim)
        return cls(edge, aim, Location(system=edge.system, square=square, orbit=orbit))

    def arrival(self, accuracy: int, steps: int) -> Location:
        share, edge, mark = accuracy / steps, self.edge, self.mark
        if share >= 1:
            return self.aim
        if share and edge.orbit and mark.orbit:
            gap = edge.orbit.radius - mark.orbit.radius if share > 0 else edge.orbit.radius
            quadrant = (mark if share > 0.5 else edge).orbit or edge.orbit
            return replace(edge, orbit=Orbit(quadrant.quadrant, min(round(edge.orbit.radius - gap * share, 3), FAR)))
        if share and edge.square and mark.square:
            goal = mark.square if share > 0 else _far_corner(edge.square, mark.square)
            x, y = (nearest(a + (b - a) * min(abs(share), 1)) for a, b in zip(edge.square, goal, strict=True))
            return replace(edge, square=(float(x), float(y)))
        return edge


def _far_corner(edge: tuple[float, float], mark: tuple[float, float]) -> tuple[float, float]:
    """A nav map ends at the system's edge, so a poor jump slides along the rim instead, away from its aim."""
    last = NAV_SQUARES - 1
    x, y = (a if a in (0, last) else last * (a > b) for a, b in zip(edge, mark, strict=True))
    return x, y


def accuracy_words(accuracy: int, steps: int) -> str:
    if accuracy >= steps:
        return "right at the destination"
    if accuracy > 0:
        return f"{accuracy}/{steps} of the way in from the system's edge"
    return f"{count(-accuracy, 'step')} wide of the mark" if accuracy else "at the system's edge"
