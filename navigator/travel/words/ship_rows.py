"""A row of figures for each of the players' ships. The GM's screen and the players' show the same rows."""

from dataclasses import dataclass

from msgspec import Struct

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.search_text import sort_key
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Line
from navigator.figures import number, worded
from navigator.travel.fly.harm import LAYERS
from navigator.travel.plan.way_home import way_home
from navigator.travel.ruleset import Rulebook, Tank


class Reading(Struct, frozen=True):
    """One gauge. Its name is a tank's unit, such as "fuel" or "skips", or else one of `LAYERS`."""

    name: str
    level: float
    full: float

    @property
    def figure(self) -> str:
        return number(self.level, 0 if self.full > 20 else 1)


@dataclass(frozen=True)
class ShipRow:
    ship: str  # its id
    name: str
    pilot: str
    state: str  # such as "Aboard" or "Destroyed"; empty for a ship that is ready or under way
    readings: tuple[Reading, ...]
    alarm: Line | None  # that it can only just get home, or cannot


def crews_ships(campaign: Campaign) -> list[Ship]:
    """In an order that does not change as they launch, dock or take the lead. Wrecks come last."""
    ships = (ship for ship in campaign.ships.values() if ship.crewed)
    return sorted(ships, key=lambda ship: (ship.status == "destroyed", sort_key(ship.name), ship.id))


def ship_row(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> ShipRow:
    state = "" if ship.status in ("ready", "under-way") else worded(ship.status)
    return ShipRow(
        ship=ship.id,
        name=title_of(ship),
        pilot=ship.pilot,
        state=state or ("Aboard" if ship.aboard else ""),
        readings=readings(rulebook, campaign, ship),
        alarm=fuel_alarm(rulebook, campaign, ship),
    )


def tanks_in_play(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> list[Tank]:
    """A map of one system has nowhere to jump to, so a full tank that only jumps would draw on is left out."""
    inside = rulebook.local(campaign).tank(campaign, ship)
    between = rulebook.interstellar(campaign).tank(campaign, ship)
    idle = between and len(campaign.systems) < 2 and between.level == between.capacity
    return list(dict.fromkeys(filter(None, [inside, None if idle else between])))


def readings(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> tuple[Reading, ...]:
    """Only the gauges that this game has, and any other that shows damage."""
    tanks = reversed(tanks_in_play(rulebook, campaign, ship))
    found = [Reading(tank.unit, tank.level, tank.capacity) for tank in tanks]
    read = rulebook.fields_read(campaign)
    for layer in LAYERS:
        reading = Reading(layer, getattr(ship, layer), getattr(ship, f"full_{layer}"))
        if reading.full and (layer in read or reading.level < reading.full):
            found.append(reading)
    return tuple(found)


def fuel_alarm(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Line | None:
    """A warning if the ship can only just get home, and a danger if it cannot. Its text does not name the ship."""
    way = way_home(rulebook, campaign, ship)
    if not way or not way.is_tight:
        return None
    home = title_of(way.home)
    amount = f"{number(abs(way.spare), 1)} {way.tank.unit}"
    if way.spare < 0:
        return Line(f"Cannot reach {home}: {amount} short", tone="danger")
    return Line(f"Only just reaches {home}: {amount} to spare", tone="warning")
