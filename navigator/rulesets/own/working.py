"""The lines that explain a stage of the GM's rule: each figure with its formula, and what the odds assume."""

from collections.abc import Sequence

from navigator.campaign.parts.own_rule import Reroll, Scalar, Table
from navigator.campaign.trips import Line
from navigator.figures import number
from navigator.homebrew.formulas import A_KM, formula
from navigator.homebrew.sentences import when_offered
from navigator.rulesets.own.checks import Names, Trial
from navigator.rulesets.own.choices import aboard

_UNKNOWN = Line("A mishap has unknown effects", why="Only the GM knows its table, so the odds leave it out.")


def why(text: str, names: Names) -> str:
    read = formula(text)
    given = ", ".join(
        f"{name.replace('_', ' ').replace(':', ' ')} {shown(names[name])}"
        for name in read.names
        if name not in ("effect", A_KM)
    )
    return f"{read.text}{f', with {given}' if given else ''}{', on average' if read.has_dice else ''}."


def assumptions(trials: Sequence[Trial], tables: Sequence[Table]) -> tuple[Line, ...]:
    """What the odds rest on that the table may not expect: a choice that is taken by default, and a secret table."""
    lines = [
        Line(f"The odds assume “{choice.name}” {assumed}")
        for trial in trials
        for choice in trial.check.choices
        if trial.rolled and (assumed := _assumed(trial, choice))
    ]
    outcomes = [*(one for trial in trials for one in trial.check.results), *(row for one in tables for row in one.rows)]
    return (*lines, _UNKNOWN) if any(outcome.unknown for outcome in outcomes) else tuple(lines)


def check_lines(trial: Trial) -> list[Line]:
    choices = trial.check.choices if trial.rolled else ()
    because = "This is the default, which the odds assume. The choice is made after the roll."
    return [_check_line(trial), *(Line(one.name, _assumed(trial, one) or "not taken", because) for one in choices)]


def _assumed(trial: Trial, choice: Reroll) -> str:
    """When the choice is taken by default, such as "on a failure". Empty if it never is."""
    default = formula(choice.usually)
    prices = [(cost.store.strip(), formula(cost.amount)) for cost in choice.costs]
    if any(not price.names and price.number({}) > aboard(trial.names, store) for store, price in prices):
        return ""
    if {"effect", "hull"}.isdisjoint(default.names) and set(default.names) <= trial.names.keys():
        return when_offered(choice) if default.value(trial.names) else ""
    return f"{when_offered(choice)}, if {default.text}"


def shown(value: Scalar) -> str:
    return (
        ("yes" if value else "no")
        if isinstance(value, bool)
        else f"“{value}”"
        if isinstance(value, str)
        else number(value)
    )


def _check_line(trial: Trial) -> Line:
    check = trial.check
    if not trial.rolled:
        return Line(check.name, "no roll", f"It is rolled only if {check.when.strip()}.")
    follows = "effect" in formula(check.modifier).names or "effect" in formula(check.target).names
    parts = [
        f"{title} {why(text, trial.names)}"
        for title, text in (("Dice:", check.size), ("Modifier:", check.modifier), ("Target:", check.target))
        if formula(text).names
    ]
    parts += ["The last check's effect is counted here as 0."] if follows else []
    rolled = [trial.needs()] if check.kind == "pool" else [trial.dice.notation, trial.needs()]
    return Line(check.name, ", ".join(filter(None, rolled)), " ".join(parts))
