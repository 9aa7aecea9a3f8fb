"""What befalls a ship whatever it is doing: an exploding star, and its shields coming back."""

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Ship, Terrain
from navigator.campaign.space.indexes import terrain_in
from navigator.campaign.trips import Effect, Event, Result
from navigator.rulesets.wcrpg.branches import of_waves
from navigator.rulesets.wcrpg.crossing import features_of, hazard_of
from navigator.rulesets.wcrpg.damage import Defences, annihilation, endure, wrecked
from navigator.rulesets.wcrpg.fields import ID, Options, Vessel
from navigator.rulesets.wcrpg.orbit import noted
from navigator.rulesets.wcrpg.terrain import Hazard
from navigator.travel.passage import Asking, Branch, Passage, Plan

_DESTROYED = Effect(field="status", to="destroyed")


class Blast(Passage, frozen=True, kw_only=True):
    defences: Defences
    first: tuple[Effect, ...] = ()  # what has come due quietly
    waves: tuple[Hazard, ...] = ()
    shocked: tuple[str, ...] = ()
    hypernova: Hazard | None = None
    fatal: Hazard | None = None  # a star that erupts on a ship whose Check was too poor to survive it

    def plan(self) -> Plan:
        return Plan(hours=0.0)

    def branches(self) -> list[Branch]:
        if self.hypernova:
            return [Branch(annihilation(self.hypernova, None), ((0.0, 1.0),))]
        if self.fatal:
            return [Branch(Result(outcome="critical-failure", hours=0.0, status="destroyed"), ((0.0, 1.0),))]
        return [of_waves(self.waves, self.shocked, shielded=self.defences.shielded)]

    def procedure(self) -> Asking[Result]:
        if self.hypernova:
            events, destroyed = list(annihilation(self.hypernova, None).events), True
        elif self.fatal:
            why = f"{self.fatal.title} erupts, and the Check already rolled is fatal here."
            events, destroyed = [wrecked(0.0, why, self.fatal.sources)], True
        else:
            strikes = self.defences.schedule([(0.0, wave) for wave in self.waves], "success")
            events, _, lost_at = yield from endure(strikes, "success", self.defences, self.shocked)
            destroyed = lost_at is not None
        if destroyed:
            events[-1] = replace(events[-1], effects=(*events[-1].effects, _DESTROYED))
        return Result(
            outcome="done",
            hours=0.0,
            events=(Event(hour=0.0, text="", effects=self.first), *events),
            status="destroyed" if destroyed else "ready",
        )


def erupting(campaign: Campaign, system: str) -> list[Terrain]:
    stars = (one for one in terrain_in(campaign, system) if one.erupting and hazard_of(one).row.explodes)
    return sorted(stars, key=lambda star: star.id)


def hypernova_in(campaign: Campaign, system: str) -> Hazard | None:
    return next((hazard_of(star) for star in erupting(campaign, system) if star.kind == "hypernova"), None)


def in_nebula(campaign: Campaign, system: str) -> bool:
    return any(terrain.kind == "nebula" for terrain in features_of(campaign, system))


def owed(campaign: Campaign, ship: Ship, system: str) -> tuple[Hazard, ...]:
    """The shockwaves in a system that have yet to strike the ship."""
    stars = [star for star in erupting(campaign, system) if star.kind != "hypernova"]
    return tuple(replace(hazard_of(star), wave=True) for star in stars if star.id not in Vessel.of(ship).shocked)


def blast(campaign: Campaign, ship: Ship) -> Blast | None:
    system, vessel = ship.location.system, Vessel.of(ship)
    first = _recharge(campaign, ship, vessel)
    # A nova can recur, so once it is over it is forgotten.
    shocked = tuple(id for id in vessel.shocked if (star := campaign.terrain.get(id)) and star.erupting)
    if shocked != vessel.shocked:
        first += noted(shocked=list(shocked))
    waves = tuple(wave for wave in owed(campaign, ship, system) if not _left_to_stage(ship, wave))
    hypernova = hypernova_in(campaign, system)
    if hypernova and _left_to_stage(ship, hypernova):
        hypernova = None
    if not (first or waves or hypernova):
        return None
    defences = Defences.of(campaign, ship, nebula=in_nebula(campaign, system))
    fatal = next((replace(wave, wave=False) for wave in waves if _check_rolled(ship) in wave.row.fatal), None)
    return Blast(defences=defences, first=first, waves=waves, shocked=shocked, hypernova=hypernova, fatal=fatal)


def about_to_be_struck(campaign: Campaign, ship: Ship) -> Ship:
    if not (hours := Options.of(campaign.settings).recharge_hours) or not ship.full_shields:
        return ship
    vessel = Vessel.of(ship)
    clock = campaign.settings.clock
    if vessel.recharged_at is not None and round(clock - vessel.recharged_at, 9) >= 0:
        ship = replace(ship, shields=max(ship.shields, ship.full_shields))
    return replace(vessel, recharged_at=round(clock + hours, 9)).on(ship)


def _check_rolled(ship: Ship) -> str:
    """The outcome of the Check of the transit that the ship is flying. It stands if a star erupts on the way."""
    flight = ship.trip and ship.trip.flight
    return flight.result.outcome if flight and (flight.step.ruleset, flight.step.kind) == (ID, "transit") else ""


def _recharge(campaign: Campaign, ship: Ship, vessel: Vessel) -> tuple[Effect, ...]:
    """Damage that the GM typed in starts its count when time first passes."""
    low = ship.shields < ship.full_shields
    if not low and vessel.recharged_at is None:
        return ()
    hours, clock = Options.of(campaign.settings).recharge_hours, campaign.settings.clock
    if not (low and hours):
        return () if vessel.recharged_at is None else noted(recharged_at=None)
    if vessel.recharged_at is None or round(vessel.recharged_at - clock, 6) > hours:
        return noted(recharged_at=round(clock + hours, 9))
    if round(clock - vessel.recharged_at, 9) >= 0:
        return Effect(field="shields", to=ship.full_shields), *noted(recharged_at=None)
    return ()


def _left_to_stage(ship: Ship, star: Hazard) -> bool:
    """Whether the stage in hand has rolled for the star already, or the GM has ticked it off or is ending it."""
    if not (flight := ship.trip and ship.trip.flight) or flight.step.ruleset != ID:
        return False
    now = (event for event in flight.result.events[flight.passed :] if not event.hour)
    rolled = any(star.id in event.sources for event in now)
    return rolled or flight.step.kind == "remnant" or not flight.step.ticks.get(star.id, True)
