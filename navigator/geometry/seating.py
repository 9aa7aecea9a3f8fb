"""The sizes and spacings by which places and ships are seated on a map. The web page is given the same figures."""

from msgspec import Struct


class Seating(Struct, frozen=True, rename="camel"):
    """Lengths are in pixels and angles in degrees, anticlockwise from the right."""

    satellite: float = 4.2  # the radius of a place that stands beside another
    contact: float = 7.0
    primary: float = 18.0  # a planet on the map of its own moons
    active_ship: float = 9.0
    ship: float = 7.0
    wingman: float = 5.0
    star_room: float = 7.0  # what a ship leaves clear round a system on the galaxy map
    pin_height: float = 15.0
    berths: tuple[float, ...] = (130, 50, 190, 90, 230, 0)  # where ships stand round their host, the best first
    berth_gap: float = 15.0
    berth_ring: float = 19.0  # between one ring of three ships and the next
    formation: tuple[float, ...] = (200, 250)  # where wingmen stand, in turn
    formation_gap: float = 15.0
    formation_rank: float = 11.0
    first_satellite: float = -40.0
    satellite_turn: float = -52.0
    satellite_gap: float = 9.0
    satellite_ring: float = 11.0
    lane_gap: float = 13.0  # between bodies that are moved along their orbits to make room
    most_spread: int = 80  # with more bodies than this, none is moved
    most_at_a_star: int = 3
    most_in_formation: int = 6


SEATING = Seating()
