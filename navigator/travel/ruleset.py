"""What a ruleset supplies. Rulesets are pure: no Qt, files, clock or randomness of their own."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Literal

from msgspec.structs import asdict, replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.references import Schemas
from navigator.campaign.fields import Point, RuleFields
from navigator.campaign.parts.game_calendar import GameCalendar
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.parts.own_rule import OWN_BETWEEN, OWN_INSIDE, Rule, Scalar
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Lane, Place, Record, Settings, Ship, System, Terrain
from navigator.campaign.space.own_hazards import own_hazards
from navigator.campaign.space.whereabouts import in_orbit
from navigator.campaign.trips import Course, Effect, Event, Goal, Hop, Line, Result, Step, Tone
from navigator.errors import NavigatorError
from navigator.homebrew.adoption import playing
from navigator.homebrew.files import preset_ids, rule_named
from navigator.travel.costs import Costs, Legs, TransitFloors
from navigator.travel.passage import Flags, Odds, Passage, Plan

UPKEEP = "upkeep"  # the ruleset of waits and repairs, which every campaign has
_LAYERS = frozenset(full + part for full in ("", "full_") for part in ("shields", "armor", "hull"))
# The fields of ships, terrain and regions that mean something only under some rules.
OPTIONAL = _LAYERS | {"speed", "speed_unit", "fuel", "tank", "si", "hazard"}


@dataclass(frozen=True)
class Tick:
    """Terrain that the GM can count or discount for one stage, through `Course.ticks`."""

    id: str
    label: str
    on: bool


@dataclass(frozen=True)
class Stage:
    """A step worked out for one ship on today's map."""

    step: Step
    title: str  # such as "Transit" or "Skip": it goes in the public log, so it names nothing on the map
    passage: Passage
    track: Track | None = None  # None if the ship stays put
    ticks: tuple[Tick, ...] = ()

    @cached_property
    def plan(self) -> Plan:
        return self.passage.plan()

    @cached_property
    def odds(self) -> Odds:
        return self.passage.odds()


@dataclass(frozen=True)
class Offer:
    """Something else that the ship can do now. It becomes a step of this `kind`, with the form's values in `rules`."""

    kind: str
    label: str
    form: RuleFields | None = None
    unavailable: str = ""  # why not just now


@dataclass(frozen=True)
class Tank:
    level: float
    capacity: float
    unit: str = "fuel"


@dataclass(frozen=True)
class Badge:
    """A few characters beside a system or on a lane."""

    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Scan:
    """A check that tells a crew the figures of the craft that they have met. It is d%, at or under `needs`."""

    name: str
    needs: int


class Ruleset(ABC):
    id: ClassVar[str]
    name: ClassVar[str]
    # Its own fields, by what carries them: `Settings` for options, `Course` for choices made trip by trip.
    fields: ClassVar[Mapping[type, type[RuleFields]]] = {}
    calculators: ClassVar[Mapping[str, type[Flags]]] = {}
    version: ClassVar[int] = 1
    repairs: ClassVar[tuple[Effect, ...]] = ()  # what a full repair also does
    # Which of `OPTIONAL` it reads or changes. Forms leave out those that no ruleset in use does.
    reads: ClassVar[frozenset[str]] = OPTIONAL - {"hazard"}
    # For a wing, among its own fields on a ship: those that the leader's roll stands on,
    # and those that set the pace, each with the function that picks the slowest.
    skills: ClassVar[tuple[str, ...]] = ()
    drives: ClassVar[Mapping[str, Callable[..., Any]]] = {}
    # And those in which the worst ship counts when one roll serves the wing. Each function is given a ship's own value
    # and the whole wing's, and returns the value that this ship flies with.
    faults: ClassVar[Mapping[str, Callable[[Any, Sequence[Any]], Any]]] = {}

    def bound(self, settings: Settings) -> "Ruleset":
        """Itself; or, if it plays the rule that a campaign holds, one with that rule's name and fields."""
        return self

    def example(self, rule: Rule, given: Mapping[str, Scalar]) -> Passage | None:
        """If it plays rules written as data: one stage of that rule with these figures, for the editor to show."""
        return None

    @abstractmethod
    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        """Raises `NavigatorError` only where no figures can be given at all; otherwise see `Plan.refusal`."""

    def hindered(self, campaign: Campaign, ship: Ship, step: Step, modifier: int) -> Stage:
        """The stage with a modifier to its check, from a hazard of the GM's own. Negative is harder."""
        return self.stage(campaign, ship, step)

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        return ()

    def tank(self, campaign: Campaign, ship: Ship) -> Tank | None:
        """The tank that its stages draw on; None if it keeps no count of fuel."""
        return Tank(ship.fuel, ship.tank)

    def burn(self, campaign: Campaign, ship: Ship, fuel: float) -> Ship:
        """The ship after burning fuel, or taking it on if negative."""
        return replace(ship, fuel=round(min(max(ship.fuel - fuel, 0.0), max(ship.tank, ship.fuel)), 9))

    def leaves(self, campaign: Campaign, ship: Ship, stage: Stage) -> Ship:
        """The ship after a stage that goes to plan, for planning the next."""
        return self.burn(campaign, ship, stage.plan.fuel)

    def placed(self, campaign: Campaign, step: Step, result: Result, random: Random) -> Result:
        """The result just rolled, with whatever only the map can settle, such as the star that a stray comes to."""
        return result

    def befalls(self, campaign: Campaign, ship: Ship) -> Passage | None:
        """What strikes the ship now, at rest or under way. It takes no time, and the program rolls its dice."""
        return None

    def recharge(self, campaign: Campaign, ship: Ship) -> tuple[float, float]:
        """The hours without damage that fill the shields, and those left for this ship. Infinite for never."""
        return math.inf, math.inf

    def struck(self, campaign: Campaign, ship: Ship) -> Ship:
        """The ship just before it takes damage, now: shields that are due are back, and their count starts again."""
        return ship

    def no_waiting(self, campaign: Campaign, ship: Ship) -> str:
        """Why the ship must act before any more time passes, if it must."""
        return ""

    def condition(self, campaign: Campaign, ship: Ship) -> Sequence[Line]:
        """For the side panel, such as when the orbit decays."""
        return ()

    def idle(self, campaign: Campaign, ship: Ship, hours: float) -> Sequence[Event]:
        """What befalls a ship that stays put for so many hours from now.

        An event's `halt` moves it there, and one with no text stays out of the log.
        """
        return ()

    def scan(self, campaign: Campaign, ship: Ship) -> Scan | None:
        """The check with which this ship sizes up an encounter, if the rules have one."""
        return None

    def turn_hours(self, campaign: Campaign) -> float | None:
        return None

    def badge(self, campaign: Campaign, record: System | Lane) -> Badge | None:
        return None

    def furnish(self, campaign: Campaign, random: Random) -> Iterable[Record]:
        """Its part in generating a map: records to add or replace."""
        return ()

    def fitted(self, campaign: Campaign) -> Settings:
        """The campaign's settings on switching to it, with any option that should follow the map's scale."""
        return campaign.settings

    def migrate(self, table: str, data: dict[str, Any], version: int) -> dict[str, Any]:
        """Its data on one record, from `version` to the next."""
        return data


class Local(Ruleset):
    """Travel inside a system. It knows the step kinds `launch`, `transit`, `landing` and `refuel`."""

    def uses_nav_map(self, settings: Settings) -> bool:
        """Whether the game counts squares. Under any other, a new system travels by its orbits."""
        return False

    def safest(self, campaign: Campaign, ship: Ship, step: Step) -> tuple[Location, ...]:
        """Waypoints for a transit that steer round hazards."""
        return step.via

    def floors(self, campaign: Campaign, ship: Ship, course: Course, offsets: Floats) -> TransitFloors | None:
        """For transits on a nav map whose ends are so many squares apart. They make routes by jump points quick."""
        return None

    def least_damage(self, terrain: Terrain) -> float:
        """What a ship that passes through it can expect at the very least, unless it is destroyed."""
        return 0.0

    def reach(self, campaign: Campaign, ship: Ship, start: Location) -> Track | None:
        """The closed outline of how far the fuel goes."""
        return None

    def refuels_at(self, ship: Ship, place: Place) -> bool:
        return place.has_fuel


class Interstellar(Ruleset):
    """Travel between systems."""

    local: ClassVar[str] = "plain"  # the local ruleset that a new campaign pairs with it
    spacing: ClassVar[float] = 5.0  # parsecs between neighbours on a map that suits it
    grid: ClassVar[tuple[Literal["none", "square", "hex"], float]] = ("none", 10.0)  # and that map's grid and its size
    calendar: ClassVar[GameCalendar] = GameCalendar()  # for a new campaign
    jump_points: ClassVar[bool] = False  # ships leave and arrive at a lane's jump points, and cross the system between
    weighs_hazards: ClassVar[bool] = False  # its `costs` count the modifiers of the GM's own hazards

    def in_hyperspace(self, campaign: Campaign, hop: Hop) -> bool:
        """Whether nothing can see or meet a ship on this hop."""
        return True

    def recovery(self, campaign: Campaign, ship: Ship) -> Step | None:
        """What a ship that a jump has left in trouble must do before it goes anywhere, even inside its system."""
        return None

    def off_lane(self, campaign: Campaign, ship: Ship) -> bool:
        return False

    def shortcuts(self, campaign: Campaign, ship: Ship) -> Iterable[tuple[str, str]]:
        """Pairs of systems that route search should join off the lanes, however large the map."""
        return ()

    def legs(self, campaign: Campaign, ship: Ship, course: Course, deep: Sequence[Point]) -> Legs | None:
        """Legs of its own choosing for route search. `deep` places a start and an end that are in deep space."""
        return None

    @abstractmethod
    def costs(self, campaign: Campaign, ship: Ship, course: Course, legs: Legs, goal: Goal) -> Costs:
        """Of the map, it may read only the settings, systems, lanes, regions and factions."""

    def steps(
        self, campaign: Campaign, ship: Ship, course: Course, start: Location, end: Location, hops: Sequence[Hop]
    ) -> Sequence[Step]:
        """A run of hops as stages. Each starts where the last ended; the last ends wherever the rules arrive.

        `end` is where the ship is finally bound. By default the run is one stage, which arrives above it.
        """
        arrival = in_orbit(end)
        return [Step(ruleset=self.id, kind="jump", start=start, end=arrival, hops=tuple(hops), rules=course.rules)]


@dataclass(frozen=True)
class Rulebook:
    """The rulesets to hand, by id."""

    rulesets: Mapping[str, Ruleset]

    def __getitem__(self, id: str) -> Ruleset:
        if id in self.rulesets:
            return self.rulesets[id]
        if id == UPKEEP:
            from navigator.travel.stages.upkeep import Upkeep  # late, since that module builds on this one

            return Upkeep(self)
        raise NavigatorError(f"There is no ruleset “{id}”. Choose from {', '.join(self.names)}.")

    @cached_property
    def schemas(self) -> Schemas:
        return {id: ruleset.fields for id, ruleset in self.rulesets.items()}

    def schemas_of(self, campaign: Campaign) -> Schemas:
        """With the fields of the campaign's own rule."""
        return {id: ruleset.bound(campaign.settings).fields for id, ruleset in self.rulesets.items()}

    def local(self, campaign: Campaign) -> Local:
        if not isinstance(ruleset := self[campaign.settings.local].bound(campaign.settings), Local):
            raise NavigatorError(f"{ruleset.name} has no rules for travel inside a system.")
        return ruleset

    def interstellar(self, campaign: Campaign) -> Interstellar:
        if not isinstance(ruleset := self[campaign.settings.interstellar].bound(campaign.settings), Interstellar):
            raise NavigatorError(f"{ruleset.name} has no rules for travel between the stars.")
        return ruleset

    def in_use(self, campaign: Campaign) -> tuple[Local, Interstellar]:
        return self.local(campaign), self.interstellar(campaign)

    def fields_read(self, campaign: Campaign) -> frozenset[str]:
        """Which of `OPTIONAL` mean something in this campaign."""
        read = frozenset({"hazard"}).union(*(ruleset.reads for ruleset in self.in_use(campaign)))
        harmful = any(one.hazard and one.hazard.damage for one in own_hazards(campaign))
        return read | _LAYERS if harmful else read

    def settings_for(self, name: str, id: str) -> Settings:
        """A new campaign's, from a ruleset's id, a preset's, or the name of a rule file."""
        if name.strip().lower() not in self.rulesets and (rule := rule_named(name)):
            settings = playing(Settings(id=id, local=Interstellar.local, planets_move=True), rule)
        else:
            local, stellar = self.pair(name)
            settings = Settings(id=id, local=local.id, interstellar=stellar.id, planets_move=True)
        return replace(settings, **asdict(self.calendar_for(settings)))

    def calendar_for(self, settings: Settings) -> GameCalendar:
        """The calendar of the game that those settings play."""
        if settings.interstellar == OWN_BETWEEN and settings.own_rule:
            return settings.own_rule.calendar or GameCalendar()
        stellar = self[settings.interstellar]
        assert isinstance(stellar, Interstellar)
        return stellar.calendar

    @property
    def names(self) -> list[str]:
        """Those that a user can give."""
        return [*(id for id in self.rulesets if id not in (OWN_BETWEEN, OWN_INSIDE)), *preset_ids()]

    def pair(self, id: str) -> tuple[Local, Interstellar]:
        """The two rulesets that a user means by one id: `wcrpg` and `jumps` both mean that pair."""
        chosen = self[id.strip().lower()]
        if not isinstance(chosen, Local | Interstellar):
            raise NavigatorError(f"There is no ruleset “{id}”. Choose from {', '.join(self.names)}.")
        stellar = [ruleset for ruleset in self.rulesets.values() if isinstance(ruleset, Interstellar)]
        if isinstance(chosen, Local):
            return chosen, next(ruleset for ruleset in stellar if ruleset.jump_points)
        local = self[chosen.local]
        assert isinstance(local, Local)
        return local, chosen
