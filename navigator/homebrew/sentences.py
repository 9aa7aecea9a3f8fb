"""A rule read back in plain sentences, so that a GM can see whether it says what they meant."""

import re
from collections.abc import Iterator, Sequence

from navigator.campaign.parts.own_rule import Change, Check, Outcome, Procedure, Reroll, Rule, Supply
from navigator.dice.notation import read_dice
from navigator.figures import duration, spaced
from navigator.homebrew.formulas import formula
from navigator.homebrew.spelling import SPANS, as_python, strict

_SIGNS = {"**": "^", "*": "×", "/": "÷", "==": "is", "!=": "is not", "<=": "is at most", ">=": "is at least"}
_SIGNS |= {"<": "is under", ">": "is over", "-": "−"}
_SIGN = re.compile(r"(?<![a-z]/)(?<!km)(?<!\bm)(\*\*|[<>=!]=|[*/<>])|(?<![a-z])(-)")
_ARRIVALS = {
    "scattered": "the ship comes out {far} from its start, in a direction that is rolled",
    "star-near-goal": "the ship comes out at another star within {far} of its goal",
    "star-near-start": "the ship comes out at the star nearest its start",
    "start": "the ship never gets away",
    "lost": "the ship is lost",
    "destroyed": "the ship is destroyed",
}
_KEEPS = {
    "nothing": "roll again",
    "better": "roll again and keep the better",
    "successes": "keep the successes and roll the rest again",
    "successes-and-ones": "keep the successes and the 1s, and roll the rest again",
    "everything": "keep the roll",
}
_SITES = {
    "anywhere": "",
    "starport": " at the starport",
    "water": " at a world with water",
    "gas-giant": " at the giant",
}


def read_back(rule: Rule) -> list[str]:
    """A paragraph for each part of a rule that has no mistakes."""
    between = rule.between
    paragraphs = [" ".join(_ways(rule))]
    if before := between.preparation:
        only = f", if {_test(before.when)}" if before.when.strip() else ""
        paragraphs += _stage(before, f"{before.name or 'Preparing'} comes first{only}. It", between.unit)
    paragraphs += _stage(between, f"A {(between.name or 'jump').lower()}", between.unit)
    for source in between.refuel:
        where = f"where {_test(source.where)}" if source.where.strip() else "anywhere"
        then = _and([*(f"it costs {_said(one.amount)} {one.store}" for one in source.costs), *_changes(source.changes)])
        said = f"{source.name}: {where}{_SITES[source.at]}, in {_time(source.hours)}"
        paragraphs.append(f"{said}; {then}." if then else f"{said}.")
    paragraphs += map(_supply, rule.stores)
    if inside := rule.inside:
        paragraphs += _stage(inside, f"Inside a system, with distance in {inside.unit.replace('au', 'AU')}, a trip", "")
    return [re.sub(r"\bhours hours\b", "hours", paragraph) for paragraph in paragraphs if paragraph]


def when_offered(choice: Reroll) -> str:
    return _on(choice.on).lower()


def price_of(choice: Reroll) -> str:
    """Such as "It spends 1 Luck.", or nothing for a choice that is free."""
    spends = [f"it spends {_said(cost.amount)} {cost.store.strip()}" for cost in choice.costs]
    return _sentence(_and([*spends, *_effects(choice.price, "")]))


def _ways(rule: Rule) -> Iterator[str]:
    between = rule.between
    has_unit = re.search(r" \.\w|\b(?:hex|square)", as_python(between.range) + between.range.lower())
    reach = f"up to {_said(between.range)}{'' if has_unit else f' {between.unit}'}"
    if formula(between.range).names and not has_unit:
        reach = f"as many {between.unit} as its {_said(between.range)}"
    reach = reach if between.range.strip() else "any distance"
    yield {
        "range": f"A ship goes {reach} at a time, and needs no lanes.",
        "lanes": "A ship keeps to the lanes.",
        "both": f"A ship follows the lanes, or goes {reach} off them.",
    }[between.ways]
    for text, sentence in (
        (between.allowed, "It may go only if {}."),
        (between.avoid, "Unless asked to, it does not stop where {}."),
        (between.empty_space, "It may stop in empty space if {}."),
        (between.standoff, "It jumps this many km from a world, and must run out and in: {}."),
        (between.tank, "Its tank holds {}."),
    ):
        if text.strip():
            yield sentence.format(_test(text) if " if " in sentence else _said(text))


def _stage(stage: Procedure, subject: str, unit: str) -> Iterator[str]:
    takes = [f"takes {_time(stage.hours)}"]
    takes += [f"burns {_amount(stage.fuel, 'fuel')}"] if stage.fuel.strip() else []
    takes += [f"costs {_amount(cost.amount, cost.store)}" for cost in stage.costs]
    yield f"{subject} {_and(takes)}."
    for check in stage.checks:
        yield " ".join([_check(check), *map(_choice, check.choices), *(_result(one, unit) for one in check.results)])


def _check(check: Check) -> str:
    dice = read_dice("d100" if check.kind == "percentile" else check.dice).notation
    size = _said(check.size)
    modifier = _said(check.modifier)
    target = _said(check.target)
    if check.kind == "pool":
        changed = f", changed by {modifier}" if size and modifier else ""
        said = f"roll as many {dice.removeprefix('1')} as {size or modifier}{changed}. "
        said += f"Each {_said(check.hit)} or {'under' if check.hit_under else 'more'} is a success. "
        said += f"Successes needed: {target}"
    else:
        said = f"roll as many {re.sub(r'^[0-9]+', '', dice)} as {size}" if size else f"roll {dice}"
        if check.kind in ("under", "percentile"):
            said += f" at or under {target}" + (f", changed by {modifier}" if modifier else "")
        else:
            said += f" and add {modifier}" if modifier else ""
            said += f", for {target} or more" if check.kind == "target" else ""
    only = f" It is rolled only if {_test(check.when)}." if check.when.strip() else ""
    return f"{check.name}: {said}.{only}"


def _choice(choice: Reroll) -> str:
    only = f", if {_test(choice.when)}" if choice.when.strip() else ""
    bonus = f", with {_said(choice.modifier)} more" if choice.modifier.strip() else ""
    often = f", up to {choice.times} times" if choice.times > 1 else ""
    default = formula(choice.usually)
    assumed = (
        f"they do if {_test(choice.usually)}" if default.names else "they do" if default.value({}) else "they do not"
    )
    offer = f"{_on(choice.on)}{only}, they may choose “{choice.name}”{often}: {_KEEPS[choice.keeps]}{bonus}."
    return spaced(offer, price_of(choice), f"The odds assume that {assumed}.")


def _result(outcome: Outcome, unit: str) -> str:
    only = f", if {_test(outcome.when)}" if outcome.when.strip() else ""
    name = f" ({outcome.name})" if outcome.name else ""
    nothing = "the log tells of it" if outcome.text.strip() else "nothing more happens"
    return f"{_on(outcome.on)}{only}{name}, {_and(list(_effects(outcome, unit))) or nothing}."


def _effects(outcome: Outcome, unit: str) -> Iterator[str]:
    if outcome.fails is not None:
        yield f"it counts as a {'failure' if outcome.fails else 'success'}"
    if hours := outcome.hours.strip():
        saves = hours[0] in "-−–" and not re.search(r"[-+−]", hours[1:])
        yield f"it saves {_time(hours[1:])}" if saves else f"it takes a further {_time(hours)}"
    if outcome.fuel.strip():
        yield f"it burns a further {_amount(outcome.fuel, 'fuel')}"
    if outcome.damage.strip():
        yield f"the ship takes {_amount(outcome.damage, 'damage')}"
    yield from _changes(outcome.changes)
    if outcome.arrive != "as-planned":
        yield _ARRIVALS[outcome.arrive].format(far=f"{_said(outcome.distance)} {unit}".strip())
    if outcome.table:
        yield f"there is a roll on {outcome.table}"
    if outcome.again:
        yield "the check is made again"
    if outcome.halt:
        yield "the trip halts for the GM"


def _changes(changes: Sequence[Change]) -> list[str]:
    return [
        f"{_said(one.name)} {f'changes by {_said(one.add)}' if one.add.strip() else f'becomes {_said(one.to)}'}"
        for one in changes
    ]


def _supply(supply: Supply) -> str:
    rates = {"Each day": supply.per_day, "Each jump": supply.per_jump, "Each port": supply.per_port}
    said = [f"{when} uses {_amount(text, supply.name)}." for when, text in rates.items() if text.strip()]
    return " ".join([*said, f"A players' ship starts with {_amount(supply.start or '0', supply.name)}."])


def _on(on: str) -> str:
    word = re.sub(r"(?<=\d)-$", " or under", on.strip().lower()).replace("+", " or more")
    return "On any roll" if word == "any" else f"On a {word}" if word[:1].isalpha() else f"On {word}"


def _time(text: str) -> str:
    read = formula(text)
    if not (read.names or read.has_dice) and not isinstance(hours := read.value({}), str):
        return duration(abs(hours))
    said = re.sub(r"%(?! of| ×|\s?[\d(])", "% of the time", _said(text))
    has_unit = re.search(rf"\b(?:{'|'.join(SPANS)}|time)\b", strict(text)) or " ." in as_python(text)
    return said if has_unit else f"{said} hours"


def _amount(text: str, thing: str) -> str:
    """Puts the thing's name after the figure, as in "1 damage for each 1"."""
    said = _said(text)
    if thing.strip().lower() in said.lower():
        return said
    figure, each, rest = re.split(r"( (?:for|per|a|an|each|in) |$)", said, maxsplit=1)
    return f"{figure} {thing.strip()}{each}{rest}"


def _test(text: str) -> str:
    """A condition that is one name alone would not read as a clause."""
    return f"“{_said(text)}” is so" if re.fullmatch(r"\w+", text.strip()) else _said(text)


def _said(text: str) -> str:
    """A formula as it was typed, with words for its signs and functions."""
    text = re.sub(r"""crosses\(['"]?(.*?)['"]?\)""", r"the way crosses \1", " ".join(text.split()))
    text = re.sub(r"""store\(['"]?(.*?)['"]?\)""", r"the \1 aboard", text)
    text = _SIGN.sub(lambda sign: f" {_SIGNS[sign[1]]} " if sign[1] else _SIGNS[sign[2]], text)
    return " ".join(text.replace("_", " ").split())


def _and(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}." if text else ""
