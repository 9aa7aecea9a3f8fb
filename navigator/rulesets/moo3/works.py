"""Improving and downgrading the lanes of the system that a ship is in."""

from collections.abc import Iterator

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Lane, Ship
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Effect, Event, Line, Result, Step
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.rulesets.moo3.fields import BEST, CLOSED, Options, StarLane
from navigator.travel.passage import Asking, Passage, Plan
from navigator.travel.ruleset import Offer, Stage

# A step's kind is one of these, a colon and the lane's id.
_LEVELS = {"improve": 1, "downgrade": -1}


class Works(Passage, frozen=True, kw_only=True):
    lane: str
    name: str
    level: int
    to: int
    price: int
    known: bool  # to the players

    @property
    def change(self) -> str:
        return f"level {number(self.level)} to {number(self.to)}"

    def plan(self) -> Plan:
        lines = (Line(self.name, self.change, sources=(self.lane,)), Line("Price", f"{self.price:,} AU", house=True))
        return Plan(hours=0.0, figures=lines[1:], working=lines, values={"level": self.to, "price": self.price})

    def procedure(self) -> Asking[Result]:
        yield from ()
        deal = f"from {self.change}, for {self.price:,} AU"
        event = Event(
            hour=0.0,
            text=f"{self.name} goes {deal}",
            told=f"A lane goes {deal}." if self.known else "",
            effects=(Effect(target=self.lane, field="moo3.level", to=self.to),),
            sources=(self.lane,),
        )
        headline = "Lane improved" if self.to > self.level else "Lane downgraded"
        return Result(outcome="done", headline=headline, hours=0.0, events=(event,), values=dict(self.plan().values))


def offers(campaign: Campaign, ship: Ship) -> Iterator[Offer]:
    lanes = [campaign.lanes[id] for id in campaign.index(Galaxy).lanes_at(ship.location.system)]
    lanes = sorted((lane for lane in lanes if lane.kind != "wormhole"), key=lambda lane: _name(campaign, ship, lane))
    for verb, levels in _LEVELS.items():
        for lane in lanes:
            if CLOSED <= StarLane.of(lane).level + levels <= BEST:
                works = _works(campaign, ship, lane, levels)
                label = f"{verb.capitalize()} the {_name(campaign, ship, lane)}: {works.change}, {works.price:,} AU"
                yield Offer(f"{verb}:{lane.id}", label)


def stage(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    verb, _, id = step.kind.partition(":")
    if verb not in _LEVELS or id not in campaign.lanes:
        raise NavigatorError("That lane is no longer on the map." if verb in _LEVELS else f"No rule covers “{verb}”.")
    return Stage(step, f"{verb.capitalize()} a lane", _works(campaign, ship, campaign.lanes[id], _LEVELS[verb]))


def _works(campaign: Campaign, ship: Ship, lane: Lane, levels: int) -> Works:
    level = StarLane.of(lane).level
    if not CLOSED <= level + levels <= BEST:
        raise NavigatorError(f"The lane is at level {number(level)}, and levels run from −4 to 4.")
    return Works(
        lane=lane.id,
        name=f"The {_name(campaign, ship, lane)}",
        level=level,
        to=level + levels,
        price=Options.of(campaign.settings).price(level, level + levels),
        known=lane.known == "charted" and all(campaign.systems[end].known != "hidden" for end in (lane.a, lane.b)),
    )


def _name(campaign: Campaign, ship: Ship, lane: Lane) -> str:
    return f"lane to {title_of(campaign.systems[lane.a if lane.b == ship.location.system else lane.b])}"
