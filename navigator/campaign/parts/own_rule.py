"""A travel rule written as data. `navigator.homebrew` checks one and reads its formulas."""

import math
from typing import Annotated, Literal

from navigator.campaign.fields import ALL, GM, Value, about
from navigator.campaign.parts.game_calendar import GameCalendar

# The ids of the two rulesets that play a campaign's own rule. Its fields' values are stored under the first.
OWN_BETWEEN = "own"
OWN_INSIDE = "own-inside"

LONGEST_FORMULA = 500
MOST_CHECKS = 20
MOST_ROWS = 1000

Scalar = bool | int | float | str
Carrier = Literal["ship", "system", "lane", "trip", "campaign"]
FieldKind = Literal["whole", "number", "measure", "yes-no", "choice", "text"]
CheckKind = Literal["target", "under", "percentile", "pool", "bands"]
Arrival = Literal["as-planned", "scattered", "star-near-goal", "star-near-start", "start", "lost", "destroyed"]
Keeps = Literal["nothing", "better", "successes", "successes-and-ones", "everything"]
Unit = Literal["parsecs", "hexes", "squares"]


def _formula(title: str, help: str = "", *, quick: bool = False) -> object:
    return about(title, ALL, help, editor="formula", quick=quick, max_length=LONGEST_FORMULA)


Title = Annotated[str, about("Name", ALL, quick=True, max_length=200)]


class OwnField(Value, frozen=True, kw_only=True, cache_hash=True):
    """A figure that the rule keeps on each ship, system, lane or trip, or once for the campaign."""

    name: Annotated[str, about("Name in formulas", ALL, quick=True, max_length=40)]
    on: Annotated[Carrier, about("On each", ALL, quick=True)] = "ship"
    kind: Annotated[FieldKind, about("Kind", ALL, quick=True)] = "whole"
    title: Annotated[str, about("Label", ALL, "As forms show it.", max_length=80)] = ""
    default: Annotated[Scalar | None, about("Default", ALL, editor="scalar", quick=True)] = None
    choices: Annotated[tuple[str, ...], about("Choices", ALL, max_length=100)] = ()
    least: Annotated[float | None, about("Least", ALL)] = None
    most: Annotated[float | None, about("Most", ALL)] = None
    unit: Annotated[str, about("Unit", ALL, "Such as g, AU or tons.", max_length=20)] = ""
    help: Annotated[str, about("Help", ALL, max_length=500)] = ""
    fill: Annotated[
        str, _formula("From the map's details", "Fills it in on import, such as digit(detail('UWP'), 2).")
    ] = ""
    secret: Annotated[bool, about("GM only", ALL, "Players plan as if it had its default.")] = False
    withheld: Annotated[
        bool, about("GM only until shared", ALL, "Players have it once the details that fill it in are shared.")
    ] = True

    @property
    def label(self) -> str:
        return self.title or self.name.replace("_", " ").capitalize()

    @property
    def usual(self) -> Scalar:
        """The default, or what stands in for one that was not given."""
        if self.default is not None:
            return self.default
        if self.kind in ("choice", "text"):
            return self.choices[0] if self.choices else ""
        if self.kind == "yes-no":
            return False
        number = min(max(self.least or 0, 0), math.inf if self.most is None else self.most)
        return int(number) if self.kind == "whole" else float(number)


class Change(Value, frozen=True, kw_only=True):
    """To one of the ship's stores, or to one of the rule's fields on the ship."""

    name: Annotated[str, about("Store or field", ALL, max_length=80)]
    add: Annotated[str, _formula("Add", "Negative to use some up.")] = ""
    to: Annotated[str, _formula("Or set to")] = ""


class Cost(Value, frozen=True, kw_only=True):
    store: Annotated[str, about("Store", ALL, "Such as credits.", max_length=80)]
    amount: Annotated[str, _formula("Amount")] = "0"


class Outcome(Value, frozen=True, kw_only=True):
    """What one result of a check, or one row of a table, does."""

    on: Annotated[
        str, about("On", ALL, "success, failure, 7-9, 10+, natural 2, or any.", quick=True, max_length=40)
    ] = "failure"
    when: Annotated[str, _formula("Only if")] = ""
    text: Annotated[str, about("What happens", ALL, quick=True, max_length=2000)] = ""
    name: Annotated[str, about("Short name", ALL, "For the odds and the log, such as Misjump.", max_length=60)] = ""
    fails: Annotated[bool | None, about("Counts as a failure", ALL, "Otherwise the target decides.")] = None
    hours: Annotated[str, _formula("Extra hours", "time is the trip's own, so time doubles it.")] = ""
    fuel: Annotated[str, _formula("Extra fuel")] = ""
    damage: Annotated[str, _formula("Damage", "To the hull. At none left, the ship is destroyed.")] = ""
    changes: Annotated[tuple[Change, ...], about("Stores and fields", ALL, max_length=20)] = ()
    arrive: Annotated[Arrival, about("The ship ends up", ALL)] = "as-planned"
    distance: Annotated[str, _formula("How far")] = ""
    table: Annotated[str, about("Roll on the table", ALL, quick=True, max_length=200)] = ""
    again: Annotated[bool, about("Check again", ALL)] = False
    halt: Annotated[bool, about("Halt for the GM", ALL)] = False
    # In the players' copy of a rule, this stands where the GM's has a roll on a secret table.
    unknown: Annotated[bool, about("It has further effects that only the GM knows", ALL, editor="none")] = False


class Reroll(Value, frozen=True, kw_only=True):
    """A choice after a roll, such as pushing it or spending luck. Accepting the roll is always a choice too."""

    name: Annotated[str, about("Called", ALL, "Such as Push.", max_length=60)] = "Push"
    on: Annotated[str, about("Offered on", ALL, "failure, success, 7-9, natural 2, or any.", max_length=40)] = "failure"
    when: Annotated[str, _formula("Only if")] = ""
    costs: Annotated[
        tuple[Cost, ...], about("It spends", ALL, "It is offered only while they last.", max_length=5)
    ] = ()
    keeps: Annotated[Keeps, about("Of the first roll it keeps", ALL)] = "nothing"
    modifier: Annotated[str, _formula("Bonus", "For a pool, further dice.")] = ""
    times: Annotated[int, about("At most", ALL, "For one check.", unit="times", ge=1, le=10)] = 1
    hours: Annotated[str, _formula("Extra hours")] = ""
    fuel: Annotated[str, _formula("Extra fuel")] = ""
    damage: Annotated[str, _formula("Damage", "Such as 1 for each 1.")] = ""
    changes: Annotated[tuple[Change, ...], about("Stores and fields", ALL, max_length=20)] = ()
    usually: Annotated[str, _formula("Taken by default if", "The odds assume the default.")] = "yes"

    @property
    def price(self) -> Outcome:
        """What it does to the ship, once the dice have been rolled again."""
        return Outcome(hours=self.hours, fuel=self.fuel, damage=self.damage, changes=self.changes)


class Check(Value, frozen=True, kw_only=True, cache_hash=True):
    name: Title = "Check"
    kind: Annotated[CheckKind, about("Kind", ALL, quick=True)] = "target"
    dice: Annotated[str, about("Dice", ALL, "For a pool, one die of it.", quick=True, max_length=40)] = "2d6"
    size: Annotated[str, _formula("Number of dice", "Where it depends on the ship, as a pool's does.")] = ""
    modifier: Annotated[str, _formula("Modifier", "For a pool, dice added or taken away.", quick=True)] = ""
    target: Annotated[str, _formula("Target", "For a pool, the successes needed.", quick=True)] = ""
    hit: Annotated[str, _formula("A die succeeds on")] = ""
    hit_under: Annotated[bool, about("Or under", ALL, "A die succeeds on that or under, and not that or more.")] = False
    when: Annotated[str, _formula("Roll only if", "Otherwise it is passed without a roll.")] = ""
    choices: Annotated[tuple[Reroll, ...], about("Choices after the roll", ALL, max_length=4)] = ()
    results: Annotated[tuple[Outcome, ...], about("Results", ALL, quick=True, max_length=40)] = ()


class Table(Value, frozen=True, kw_only=True, cache_hash=True):
    name: Title = "Table"
    dice: Annotated[str, about("Dice", ALL, max_length=40)] = "d6"
    secret: Annotated[bool, about("GM only", ALL, "It stays out of hand-outs.")] = True
    rows: Annotated[tuple[Outcome, ...], about("Rows", ALL, max_length=MOST_ROWS)] = ()


class Procedure(Value, frozen=True, kw_only=True, cache_hash=True):
    """One stage: what it takes, and what is rolled."""

    name: Annotated[str, about("Called", ALL, "In the plan and the log, such as Jump.", max_length=60)] = ""
    hours: Annotated[str, _formula("Time", "Such as 1 day a parsec, or 148 + 6d6 hours.", quick=True)] = "0"
    fuel: Annotated[str, _formula("Fuel", "Such as 10, or tons / 10 * distance.", quick=True)] = ""
    costs: Annotated[tuple[Cost, ...], about("Costs", ALL, max_length=20)] = ()
    checks: Annotated[tuple[Check, ...], about("Checks", ALL, quick=True, max_length=MOST_CHECKS)] = ()


class Preparation(Procedure, frozen=True, kw_only=True):
    """A stage of its own before each jump."""

    when: Annotated[str, _formula("Only if")] = ""


class Refuelling(Value, frozen=True, kw_only=True):
    name: Title = "Refuel"
    where: Annotated[str, _formula("Where", "A test of the system, such as port.")] = "port"
    at: Annotated[
        Literal["anywhere", "starport", "water", "gas-giant"],
        about("Done at", ALL, "In a system that has such a place, the ship must fly there."),
    ] = "anywhere"
    hours: Annotated[str, _formula("Time", "In hours. amount is the fuel taken on.")] = "1"
    costs: Annotated[tuple[Cost, ...], about("Costs", ALL, max_length=20)] = ()
    changes: Annotated[tuple[Change, ...], about("Stores and fields", ALL, max_length=20)] = ()


class Between(Procedure, frozen=True, kw_only=True):
    """A jump from one system to another."""

    ways: Annotated[Literal["range", "lanes", "both"], about("Ships go by", ALL, quick=True)] = "range"
    unit: Annotated[Unit, about("Distance in", ALL, quick=True)] = "parsecs"
    range: Annotated[str, _formula("Range", "Of one jump off the lanes. Empty for no limit.", quick=True)] = ""
    allowed: Annotated[str, _formula("Allowed only if")] = ""
    avoid: Annotated[str, _formula("Routes avoid systems where")] = ""
    empty_space: Annotated[str, _formula("May stop in empty space if")] = ""
    standoff: Annotated[
        str,
        _formula("Ships jump this far from a world", "In km, such as 100 * diameter. The run out and in takes time."),
    ] = ""
    tank: Annotated[str, _formula("Tank", "Empty for the ship's own.")] = ""
    refuel: Annotated[tuple[Refuelling, ...], about("Refuelling", ALL, max_length=8)] = ()
    preparation: Annotated[Preparation | None, about("A stage before each jump", ALL)] = None


class Inside(Procedure, frozen=True, kw_only=True):
    """A transit inside a system."""

    unit: Annotated[Literal["km", "au", "squares"], about("Distance in", ALL, quick=True)] = "km"
    square_km: Annotated[float, about("Nav-map square", ALL, unit="km", gt=0, le=1e9)] = 10_000.0
    launch: Annotated[str, _formula("Launch takes", "In hours.")] = "0.25"
    landing: Annotated[str, _formula("Landing takes", "In hours.")] = "0.25"


class Supply(Value, frozen=True, kw_only=True):
    """A store that the rule uses up, on top of whatever rates the ship gives for it."""

    name: Annotated[str, about("Store", ALL, "Such as Air.", max_length=80)]
    per_day: Annotated[str, _formula("Used a day", "Such as 1 for each of the crew.")] = ""
    per_jump: Annotated[str, _formula("Used a jump")] = ""
    per_port: Annotated[str, _formula("Used a port")] = ""
    start: Annotated[str, _formula("A ship starts with", "Each players' ship that lacks the store gets this much.")] = (
        ""
    )


class Design(Value, frozen=True, kw_only=True):
    """A ship to start from."""

    name: Title
    values: Annotated[dict[str, Scalar], about("Fields, by name", ALL, editor="none", max_length=100)] = {}


class Rule(Value, frozen=True, kw_only=True):
    id: Annotated[str, about("Id", ALL, "As `navigator info` gives it.", min_length=1, max_length=60)] = OWN_BETWEEN
    edition: Annotated[
        int, about("Edition", ALL, "The latest of its preset that the GM has taken or declined.", editor="none", ge=1)
    ] = 1
    news: Annotated[str, about("What that edition changed", ALL, editor="none", max_length=500)] = ""
    name: Title = "My rule"
    description: Annotated[str, about("Description", ALL, "Players read this.", editor="prose", max_length=5000)] = ""
    notes: Annotated[str, about("GM notes", GM, "Never shown to players.", editor="prose")] = ""
    fields: Annotated[tuple[OwnField, ...], about("Fields", ALL, max_length=60)] = ()
    between: Annotated[Between, about("Between the stars", ALL)] = Between()
    inside: Annotated[Inside | None, about("Inside systems", ALL)] = None
    stores: Annotated[tuple[Supply, ...], about("Stores", ALL, max_length=20)] = ()
    tables: Annotated[tuple[Table, ...], about("Tables", ALL, max_length=50)] = ()
    calendar: Annotated[GameCalendar | None, about("Calendar", ALL, "A new campaign's. Otherwise it counts days.")] = (
        None
    )
    ships: Annotated[tuple[Design, ...], about("Ship templates", GM, max_length=50)] = ()
