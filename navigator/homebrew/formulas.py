"""Formulas: arithmetic over names, with dice. simpleeval works them out, given only what is listed here."""

import ast
import math
import operator
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from simpleeval import SimpleEval  # type: ignore[import-untyped]

from navigator.campaign.parts.own_rule import LONGEST_FORMULA, Scalar
from navigator.campaign.style.traveller import DIGITS
from navigator.campaign.units import UNITS
from navigator.dice.notation import Totalled, read_dice, summed
from navigator.errors import NavigatorError
from navigator.figures import down, nearest, up
from navigator.homebrew.spelling import as_python, suggestion

Names = Mapping[str, Scalar]
Spread = tuple[tuple[float, float], ...]  # each value and its chance

DEEPEST = 30
LARGEST = 1e18
MOST_THROWS = 10_000  # ways for one formula's dice to fall
DETAILS = ("detail", "to_detail", "lane_detail")  # `detail('UWP')` is read as the name "detail:uwp"
# These are read as names in the same way. They are not reserved, so a rule may have a field called `store`.
LOOKUPS = {"crosses": "crosses('nebula')", "store": "store('Air')", "faces": "faces(6)"}
A_KM = "unit:km"  # the name for one kilometre, in whatever the stage measures distance in
CONSTANTS: Names = {"second": 1 / 3600, "minute": 1 / 60, "hour": 1, "day": 24, "week": 168, "yes": True, "no": False}


class FormulaError(NavigatorError):
    pass


class NeedsDice(Exception):
    """A formula has come to dice that are not yet thrown."""

    def __init__(self, dice: Totalled) -> None:
        self.dice = dice


def as_number(value: object) -> float:
    if not isinstance(value, int | float):
        raise FormulaError(f"“{value}” is text, where a number is needed.")
    if not abs(value) <= LARGEST:
        raise FormulaError("It comes to too large a number.")
    return value


def _numeric(function: Callable[..., float]) -> Callable[..., float]:
    return lambda *values: as_number(function(*map(as_number, values)))


def _folded(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value


def _same(first: object, second: object) -> bool:
    return _folded(first) == _folded(second)


def _among(item: object, whole: object) -> bool:
    if isinstance(whole, tuple):
        return any(_same(item, one) for one in whole)
    return item != "" and str(item).casefold() in str(whole).casefold()


def _letter(text: object, place: object) -> str:
    """The letter at that place in the text, counting from 1 or back from −1."""
    at = int(as_number(place))
    return (str(text)[at - 1 : at] if at > 0 else str(text)[at:][:1]) if 0 < abs(at) <= len(str(text)) else ""


def _digit(text: object, place: object) -> int:
    return max(DIGITS.find(_letter(text, place).upper()), 0)


def _number_in(text: object) -> float:
    found = re.search(r"-?\d{1,15}(\.\d{1,15})?", str(text).replace("−", "-").replace(",", ""))
    return float(found[0]) if found else 0.0


def _choose(key: object, *pairs: Any) -> Any:
    """The value after the matching key; failing that a last odd one, or 0."""
    found = (value for one, value in zip(pairs[::2], pairs[1::2], strict=False) if _same(key, one))
    return next(found, pairs[-1] if len(pairs) % 2 else 0)


# Each with the fewest and the most values that it takes.
FUNCTIONS: Mapping[str, tuple[Callable[..., Any] | None, int, int]] = {
    "min": (_numeric(min), 2, 20),
    "max": (_numeric(max), 2, 20),
    "abs": (_numeric(abs), 1, 1),
    "floor": (_numeric(down), 1, 1),
    "ceil": (_numeric(up), 1, 1),
    "round": (_numeric(nearest), 1, 1),
    "sqrt": (_numeric(math.sqrt), 1, 1),
    "log": (_numeric(math.log10), 1, 1),
    "letter": (_letter, 2, 2),
    "digit": (_digit, 2, 2),
    "number": (_number_in, 1, 1),
    "choose": (_choose, 3, 60),
    "dice": (None, 1, 2),
    **dict.fromkeys(DETAILS, (None, 1, 1)),
}
_OPERATORS: Mapping[type, Callable[..., Any]] = {
    ast.Add: _numeric(operator.add),
    ast.Sub: _numeric(operator.sub),
    ast.Mult: _numeric(operator.mul),
    ast.Div: _numeric(operator.truediv),
    ast.FloorDiv: _numeric(operator.floordiv),
    ast.Mod: _numeric(operator.mod),
    ast.Pow: _numeric(math.pow),
    ast.USub: _numeric(operator.neg),
    ast.UAdd: _numeric(operator.pos),
    ast.Lt: _numeric(operator.lt),
    ast.LtE: _numeric(operator.le),
    ast.Gt: _numeric(operator.gt),
    ast.GtE: _numeric(operator.ge),
    ast.Eq: _same,
    ast.NotEq: lambda first, second: not _same(first, second),
    ast.In: _among,
    ast.NotIn: lambda item, whole: not _among(item, whole),
    ast.Not: operator.not_,
}
_NODES = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.And, ast.Or, ast.Load, *_OPERATORS)
_CALLABLE = {name: function for name, (function, _, _) in FUNCTIONS.items() if function}


@dataclass(frozen=True, eq=False)
class Formula:
    text: str
    tree: ast.expr
    names: tuple[str, ...]  # those that it reads
    has_dice: bool

    def value(self, names: Names, thrown: Sequence[int] = ()) -> Scalar:
        """With the totals `thrown` for its dice, in order. Raises `NeedsDice` if it wants more."""
        if isinstance(self.tree, ast.Constant):
            return self.tree.value  # type: ignore[return-value]
        return _value(self, tuple(thrown), *map(names.get, self.names))

    def worked_out(self, names: Names, thrown: Sequence[int]) -> Scalar:
        totals = iter(thrown)

        def dice(count: object, sides: object = None) -> int:
            wanted = _dice(count, sides)
            if (total := next(totals, None) if getattr(wanted, "count", 1) else 0) is None:
                raise NeedsDice(wanted)
            return total

        evaluator = _Evaluator(_CALLABLE | {"dice": dice}, names)
        try:
            value: Scalar = evaluator.eval(self.text, self.tree)
        except ZeroDivisionError:
            cause = "It divides by zero."
        except (ValueError, OverflowError):
            cause = "It comes to no number, or too large a one."
        except NavigatorError as error:
            cause = str(error)
        else:
            return value
        given = ", ".join(f"{name} = {names[name]}" for name in self.names if name in names and name != A_KM)
        raise FormulaError(f"“{self.text}” cannot be worked out{f' with {given}' if given else ''}. {cause}")

    def number(self, names: Names, thrown: Sequence[int] = ()) -> float:
        if isinstance(value := self.value(names, thrown), str):
            raise FormulaError(f"“{self.text}” gives the text “{value}”, where a number is needed.")
        return round(value + 0.0, 9)

    def spread(self, names: Names) -> Spread:
        """Every value that its dice can give, lowest first."""
        return _spread(self, tuple(names[name] for name in self.names))

    def mean(self, names: Names) -> float:
        return _mean(self, *(names[name] for name in self.names))


def _dice(count: object, sides: object = None) -> Totalled:
    """Either dice as they are written, or their number and their sides."""
    if sides is None:
        return read_dice(str(count))
    return summed(max(down(as_number(count)), 0), down(as_number(sides)))


class _Evaluator(SimpleEval):  # type: ignore[misc]
    def __init__(self, functions: Mapping[str, Any], names: Names) -> None:
        super().__init__(_OPERATORS, functions, names)
        self.nodes[ast.Tuple] = lambda node: tuple(map(self._eval, node.elts))


@lru_cache(20_000, typed=True)
def _value(formula: Formula, thrown: tuple[int, ...], *values: Scalar | None) -> Scalar:
    """A route asks the same of each of its stages."""
    names = {name: value for name, value in zip(formula.names, values, strict=True) if value is not None}
    return formula.worked_out(names, thrown)


@lru_cache(20_000, typed=True)
def _spread(formula: Formula, values: tuple[Scalar, ...]) -> Spread:
    names = dict(zip(formula.names, values, strict=True))
    chances: dict[float, float] = defaultdict(float)

    def every(thrown: tuple[int, ...], chance: float, breadth: int) -> None:
        try:
            chances[formula.number(names, thrown)] += chance
        except NeedsDice as needs:
            ways = needs.dice.weights()
            if breadth * len(ways) > MOST_THROWS:
                raise FormulaError(f"The dice of “{formula.text}” fall in over {MOST_THROWS:,} ways.") from None
            whole = sum(ways.values())
            for total, many in ways.items():
                every((*thrown, total), chance * (many / whole), breadth * len(ways))

    every((), 1.0, 1)
    return tuple(sorted(chances.items()))


@lru_cache(20_000, typed=True)
def _mean(formula: Formula, *values: Scalar) -> float:
    return round(sum(value * chance for value, chance in _spread(formula, values)), 9)


def parsed(text: str) -> ast.expr:
    """The formula as it is written, before anything in it is checked."""
    source = as_python(text)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source or "0", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        advice = "Write one such as 2 * distance + 1d6."
        if text.count("(") != text.count(")"):
            advice = "Its brackets do not pair up."
        elif " if " in source and " else " not in source:
            advice = "An “if” needs an “else”, as in pilot - (2 if on_lane else 0)."
        raise FormulaError(f"“{text.strip()}” is not a formula. {advice}") from None


@lru_cache(4096)
def formula(text: str) -> Formula:
    """Raises `FormulaError`, saying what is wrong with it. An empty one is 0."""
    if len(text) > LONGEST_FORMULA:
        raise FormulaError(f"A formula has at most {LONGEST_FORMULA} characters.")
    tree = _checked(parsed(text), 0)
    nodes = list(ast.walk(tree))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    names = dict.fromkeys(node.id for node in nodes if isinstance(node, ast.Name) and node not in called)
    return Formula(text.strip(), tree, tuple(names), any(getattr(one, "id", "") == "dice" for one in called))


def _checked(node: Any, depth: int, listed: bool = False) -> Any:
    """The tree with its constants and details put in. Whatever is not plain arithmetic is refused."""
    if depth > DEEPEST:
        raise FormulaError(f"A formula is nested at most {DEEPEST} deep.")
    match node:
        case ast.Constant(value=str() | int() | float() as value):
            return ast.Constant(value if isinstance(value, str) else as_number(value))
        case ast.Name(id=name) if name in FUNCTIONS:
            raise FormulaError(f"{name} is a function: give it values in brackets.")
        case ast.Name(id=name):
            return ast.Constant(CONSTANTS[name]) if name in CONSTANTS else node
        case ast.Attribute(attr=word) if unit := UNITS.get(word):
            amount = ast.BinOp(_checked(node.value, depth + 1), ast.Mult(), ast.Constant(unit.size))
            return ast.BinOp(amount, ast.Mult(), ast.Name(A_KM, ast.Load())) if unit.lengths else amount
        case ast.Call(func=ast.Name(id=name), keywords=[]) if name in LOOKUPS:
            return _lookup(node, name)
        case ast.Call(func=ast.Name(id=name), keywords=[]):
            return _call(node, name, depth)
        case ast.Tuple() | ast.List() if listed:
            return ast.Tuple([_checked(item, depth + 1) for item in node.elts], ast.Load())
        case ast.Tuple():
            raise FormulaError("A comma only parts a function's values. Write a decimal as 1.5, and 1000 without one.")
    if not isinstance(node, _NODES):
        raise FormulaError("A formula has only numbers, names, dice, + - * / ^, comparisons, and, or, not and if.")
    assert isinstance(node, ast.AST)
    tests = node.ops if isinstance(node, ast.Compare) else []
    for name, held in ast.iter_fields(node):
        among = name == "comparators" and len(tests) == 1 and isinstance(tests[0], ast.In | ast.NotIn)
        if isinstance(held, list):
            setattr(node, name, [_checked(item, depth + 1, among) for item in held])
        else:
            setattr(node, name, _checked(held, depth + 1))
    return node


def _lookup(node: ast.Call, name: str) -> ast.expr:
    match node.args:
        case [ast.Constant(value=str() as text)] if name != "faces" and text.strip():
            return ast.Name(f"{name}:{word_for(text)}", ast.Load())
        case [ast.Constant(value=int() as face)] if name == "faces" and 0 < face <= 1000:
            return ast.Name(f"faces:{face:d}", ast.Load())
    raise FormulaError(f"Write it as in {LOOKUPS[name]}.")


def word_for(text: str) -> str:
    """How the name of a store or a region is matched: in any case, and with a hyphen as a space."""
    return " ".join(text.casefold().replace("-", " ").split())


def looked_up(function: str, names: Iterable[str]) -> tuple[str, ...]:
    """What one of the `LOOKUPS` is asked for among these names."""
    return tuple(sorted(name.partition(":")[2] for name in names if name.startswith(f"{function}:")))


def _call(node: ast.Call, name: str, depth: int) -> ast.expr:
    if name not in FUNCTIONS:
        raise FormulaError(f"There is no function “{name}”. {suggestion(name, [*FUNCTIONS, *LOOKUPS])}")
    _, fewest, most = FUNCTIONS[name]
    if not fewest <= len(node.args) <= most:
        takes = str(fewest) if fewest == most else f"from {fewest} to {most}"
        raise FormulaError(f"{name} takes {takes} {'value' if most == 1 else 'values'}, not {len(node.args)}.")
    node.args = [_checked(value, depth + 1) for value in node.args]
    figures = [value.value for value in node.args if isinstance(value, ast.Constant)]
    if name in DETAILS:
        if not (figures and isinstance(figures[0], str)):
            raise FormulaError(f"{name} takes a detail's name in quotes, as in {name}('Population').")
        return ast.Name(f"{name}:{figures[0].strip().casefold()}", ast.Load())
    if name == "dice" and len(node.args) == 1 and not figures:
        raise FormulaError("Give dice their number and their sides, as in dice(pilot, 6).")
    if name == "dice" and len(figures) == len(node.args):
        try:
            _dice(*figures)
        except NavigatorError as error:
            raise FormulaError(str(error)) from None
    return node


def names_in(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(name for text in texts if text for name in formula(text).names)
