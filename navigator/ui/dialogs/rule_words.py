"""Which boxes the rule editor shows for each part of a rule, and under what words."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from navigator.campaign.fields import plain
from navigator.campaign.parts import own_rule as parts
from navigator.homebrew.measures import with_typed_default
from navigator.homebrew.starters import new_field

Values = dict[str, Any]  # one part of a rule, as a file holds it


class Box(NamedTuple):
    """`head` boxes share the part's first line. A `more` box shows once it is set, and a `rare` one only if asked."""

    name: str
    title: str = ""  # otherwise the field's own
    example: str = ""  # shown in it while it is empty; for a list, the words on the button that adds to it
    where: Literal["head", "main", "more", "rare"] = "main"


OPTIONS: Mapping[str, Mapping[str, str]] = {
    "Check.kind": {
        "target": "Dice and a skill, against a target",
        "under": "Roll under a skill",
        "percentile": "Percentile",
        "pool": "A pool of dice",
        "bands": "Bands, such as 7-9",
    },
    "Between.ways": {"range": "Any way within range", "lanes": "Lanes only", "both": "Lanes, or any way within range"},
    "Inside.unit": {"km": "Kilometres", "au": "AU", "squares": "Nav-map squares"},
    "OwnField.kind": {"whole": "Whole number", "measure": "Number with a unit", "yes-no": "Yes or no"},
    "Reroll.keeps": {
        "nothing": "Nothing: roll it all again",
        "better": "The better of the two rolls",
        "successes": "The successes",
        "successes-and-ones": "The successes and the 1s",
        "everything": "Everything: just add the bonus",
    },
    "Outcome.arrive": {
        "as-planned": "Where it was going",
        "scattered": "Off in a rolled direction",
        "star-near-goal": "At another star near its goal",
        "star-near-start": "At the star nearest its start",
        "start": "Where it started",
    },
}
SUGGESTIONS: Mapping[str, Sequence[str]] = {
    "Outcome.on": ("failure", "success", "any", "6-", "7-9", "10+", "natural 2"),
    "Reroll.on": ("failure", "any", "success"),
    "Check.dice": ("2d6", "3d6", "d20", "d6", "d10", "2d20kh1", "3d6kl2", "d6!", "4dF"),
}
_HEADINGS = Box("costs", example="Add a cost", where="more"), Box("checks", example="Add a check")
_CHANGES = Box("changes", example="Change a store or a field", where="more")
_ROLLS = {
    "target": [Box("dice"), Box("modifier", "Add to the roll", "pilot"), Box("target", "Succeeds on at least", "8")],
    "under": [
        Box("dice"),
        Box("target", "Roll at or under", "pilot"),
        Box("modifier", "Bonus to that", "-2 in a nebula"),
    ],
    "percentile": [Box("target", "Chance in 100", "pilot"), Box("modifier", "Bonus to that", "-20 in a nebula")],
    "bands": [Box("dice"), Box("modifier", "Add to the roll", "pilot")],
    "pool": [
        Box("size", "Dice in the pool", "pilot + agility"),
        Box("modifier", "Dice added or taken", "-2 in a nebula"),
        Box("dice", "Each die is a"),
        Box("hit", "A die succeeds on", "6"),
        Box("hit_under", "That or under, and not that or more", where="more"),
        Box("target", "Successes needed", "1"),
    ],
}
_FIRST_FIGURES: Mapping[str, Values] = {
    "target": {"dice": "2d6", "target": "8"},
    "under": {"dice": "3d6", "target": "10"},
    "percentile": {"target": "50"},
    "bands": {"dice": "2d6"},
    "pool": {"dice": "d6", "hit": "6", "target": "1"},
}
ROLL_FIGURES = ("dice", "size", "modifier", "target", "hit", "hit_under")


def _between(values: Values) -> list[Box]:
    return [
        Box("name", "A trip is called a", "Jump", "head"),
        Box("ways", where="head"),
        Box("unit", where="head"),
        Box("range", example="6, or jump; empty for no limit", where="more" if values["ways"] == "lanes" else "main"),
        Box("hours", example="7 days a parsec / rating"),
        Box("fuel", example="10 a jump; empty to count none"),
        Box("tank", example="tons / 10; empty for the ship's own", where="more"),
        Box("allowed", example="not crosses('hostile')", where="more"),
        Box("avoid", "Never stop where", "not port", "more"),
        Box("empty_space", example="yes", where="more"),
        Box("standoff", "Jump this far from a world", "100 * diameter", "more"),
        *_HEADINGS,
        Box("refuel", example="Add a way to refuel", where="main" if values["fuel"].strip() else "rare"),
        Box("preparation", where="more"),
    ]


def _stage(values: Values) -> list[Box]:
    own = [Box("when", example="not rushed", where="more")] if "when" in values else []
    time = "30 minutes" if own else "2 * sqrt(distance / 1 g)"
    if "unit" in values:
        own = [Box("unit", where="head"), *(Box(name, where="more") for name in ("square_km", "launch", "landing"))]
    return [Box("name", where="head"), Box("hours", example=time), Box("fuel", where="more"), *own, *_HEADINGS]


def _check(values: Values) -> list[Box]:
    sized = [Box("size", example="pilot", where="more")] if values["kind"] not in ("pool", "percentile") else []
    return [
        Box("name", "Check", where="head"),
        Box("kind", "How it is rolled", where="head"),
        *_ROLLS[values["kind"]],
        *sized,
        Box("when", example="distance > 1", where="more"),
        Box("choices", example="Let them push, or spend something to roll again"),
        Box("results", example="Add a result"),
    ]


def _reroll(values: Values) -> list[Box]:
    return [
        Box("name", "They may", "Push", "head"),
        Box("on", "On a roll that is a", where="head"),
        Box("keeps", "It keeps"),
        Box("damage", example="1 for each 1"),
        Box("costs", example="Spend a store, such as luck"),
        Box("usually", "The odds assume they do if", "yes, no, or hull > 10"),
        Box("modifier", example="2", where="main" if values["keeps"] == "everything" else "more"),
        Box("when", example="successes < 2", where="more"),
        Box("times", where="more"),
        Box("hours", "Extra time", "1 hour", "more"),
        Box("fuel", where="more"),
        _CHANGES,
    ]


def _outcome(values: Values) -> list[Box]:
    strays = values["arrive"] in ("scattered", "star-near-goal")
    wins = values["on"].strip().lower() == "success"
    return [
        Box("on", where="head"),
        Box("text", "What the log says", where="head"),
        Box("hours", "Extra time", "-10% for each extra success" if wins else "50%, or 1d6 days"),
        Box("damage", example="1d6, or 1 for each 1", where="more" if wins else "main"),
        Box("table", example="Mishaps", where="more" if wins else "main"),
        Box("arrive", where="more"),
        Box("distance", example="1d6", where="main" if strays else "more"),
        Box("when", example="effect < -4", where="more"),
        *(Box(name, where="more") for name in ("fuel", "name", "fails", "again", "halt")),
        _CHANGES,
    ]


def _field(values: Values) -> list[Box]:
    numeric = values["kind"] in ("whole", "number", "measure")
    return [
        Box("name", "Name", "pilot", "head"),
        Box("default", example="1, or 1 g", where="head"),
        Box("kind", where="head"),
        Box("on", where="head"),
        *([Box("choices")] if values["kind"] == "choice" else []),
        *([Box("unit", where="main" if values["kind"] == "measure" else "rare")] if numeric else []),
        *(Box(name, where="rare") for name in (("least", "most") if numeric else ())),
        *(Box(name, where="rare") for name in ("title", "help", "fill")),
        Box("secret", where="more"),
        Box("withheld", where="more"),
    ]


_FIXED: Mapping[type, list[Box]] = {
    parts.Cost: [Box("store", example="Credits", where="head"), Box("amount", where="head")],
    parts.Change: [
        Box("name", example="Air", where="head"),
        Box("add", example="-1", where="head"),
        Box("to", where="head"),
    ],
    parts.Refuelling: [
        Box("name", "Called", where="head"),
        Box("where", example="port"),
        Box("hours", example="1 day"),
        Box("at", where="more"),
        _HEADINGS[0],
        _CHANGES,
    ],
    parts.Supply: [
        Box("name", example="Air", where="head"),
        Box("per_day", example="1 for each of the crew"),
        Box("start", example="100 for each of the crew"),
        Box("per_jump", where="more"),
        Box("per_port", where="more"),
    ],
}
_VARYING: Mapping[type, Callable[[Values], list[Box]]] = {
    parts.Between: _between,
    parts.Preparation: _stage,
    parts.Inside: _stage,
    parts.Check: _check,
    parts.Reroll: _reroll,
    parts.Outcome: _outcome,
    parts.OwnField: _field,
}


def boxes_of(schema: type, values: Values) -> list[Box]:
    """`values` has every field of the part."""
    return _FIXED.get(schema) or _VARYING[schema](values)


def new_part(schema: type, others: Sequence[Values]) -> Values:
    """The first values of a part that has just been added, after these others of its kind."""
    firsts: Mapping[type, Any] = {
        parts.Check: parts.Check(name="Pilot", target="8", results=(parts.Outcome(),)),
        parts.Outcome: parts.Outcome(on="success" if others else "failure"),
        parts.Reroll: parts.Reroll(name="Roll again" if others else "Push"),
        parts.OwnField: new_field(""),
        parts.Cost: parts.Cost(store="", amount="1"),
        parts.Change: parts.Change(name=""),
        parts.Supply: parts.Supply(name=""),
        parts.Inside: parts.Inside(name="Transit", unit="au", hours="2 * sqrt(distance / 1 g)"),
        parts.Preparation: parts.Preparation(name="Preparing", hours="30 minutes"),
    }
    values: Values = plain(firsts.get(schema) or schema())
    return values


def as_shown(schema: type, values: Values) -> Values:
    """The same part, with each figure in the box where a GM looks for it."""
    if schema is parts.Check and values["kind"] == "pool" and not values["size"]:
        return values | {"size": values["modifier"], "modifier": ""}  # a pool's size is the two added together
    return values


def as_meant(schema: type, values: Values) -> Values:
    """A field's kind follows the default that is typed for it: 0.1 is no whole number, and 1 g has a unit."""
    if schema is not parts.OwnField or values["kind"] not in ("whole", "number", "measure"):
        return values
    if isinstance(values["default"], bool):
        return values | {"kind": "yes-no"}
    if isinstance(values["default"], float) and values["kind"] == "whole":
        return values | {"kind": "number"}
    return with_typed_default(values)


def first_figures(check: Values, before: str) -> Values:
    """The figures of a check whose kind has just been changed. What stood for the skill moves to its new box."""
    skill_box = {"pool": "size", "under": "target", "percentile": "target"}
    figures: Values = dict.fromkeys(ROLL_FIGURES, "") | {"hit_under": False, "dice": "2d6"}
    figures |= _FIRST_FIGURES[check["kind"]]
    if (skill := check[skill_box.get(before, "modifier")]).strip() and not skill.strip().isdecimal():
        figures[skill_box.get(check["kind"], "modifier")] = skill
    return figures
