"""What a throw of a check means. The roll and the odds both judge it here."""

from collections.abc import Mapping
from typing import NamedTuple

from navigator.campaign.parts.own_rule import Check, Outcome, Procedure, Scalar, Table
from navigator.dice.notation import Pool, Totalled, read_dice, summed
from navigator.figures import count, down, number, signed, up
from navigator.homebrew.formulas import formula
from navigator.homebrew.mistakes import NATURAL
from navigator.homebrew.tables import covers

Names = Mapping[str, Scalar]


class Verdict(NamedTuple):
    passed: bool
    effect: float  # by how much it beat its target
    outcome: Outcome | None


class Trial(NamedTuple):
    """A check with its figures worked out."""

    check: Check
    dice: Totalled | Pool
    modifier: float
    target: float
    names: Names
    rolled: bool  # otherwise it is passed without a roll

    @classmethod
    def of(cls, check: Check, names: Names, hazards: int) -> "Trial":
        modifier, target = formula(check.modifier).number(names) + hazards, formula(check.target).number(names)
        dice: Totalled | Pool = read_dice("d100" if check.kind == "percentile" else check.dice)
        if check.kind == "pool":
            pool = summed(max(down(modifier), 0), getattr(dice, "sides", 100))
            dice, modifier = Pool(pool.count, pool.sides, up(formula(check.hit).number(names))), 0.0
        rolled = not check.when.strip() or bool(formula(check.when).value({**names, "target": target}))
        return cls(check, dice, modifier, target, names, rolled)

    @property
    def needs(self) -> str:
        if self.check.kind == "bands":
            return signed(self.modifier) if self.modifier else ""
        if self.check.kind == "pool":
            return count(self.target, "success", "successes")
        if self.check.kind == "target":
            return f"{number(self.target - self.modifier)} or more"
        return f"{number(self.target + self.modifier)} or less"

    def judged(self, natural: float) -> Verdict:
        """The first result that fits is the one that counts."""
        under = self.check.kind in ("under", "percentile")
        total = natural if under else natural + self.modifier
        effect = self.target + self.modifier - natural if under else total - self.target
        passed = self.check.kind == "bands" or effect >= 0
        outcome = next((one for one in self.check.results if self._fits(one, natural, total, passed, effect)), None)
        if outcome and outcome.fails is not None:
            passed = not outcome.fails
        elif outcome and self.check.kind == "bands":
            passed = outcome.arrive == "as-planned" and not (outcome.again or outcome.table)
        return Verdict(passed, effect, outcome)

    def forced(self, natural: int, passed: bool) -> Verdict:
        """The GM's word: the nearest throw that comes to it, even one that the dice cannot show."""
        totals = sorted(range(natural - 300, natural + 301), key=lambda total: abs(total - natural))
        shown = self.dice.weights()
        verdicts = (self.judged(total) for total in sorted(totals, key=lambda total: total not in shown))
        return next((one for one in verdicts if one.passed == passed), Verdict(passed, 0.0, None))

    def _fits(self, outcome: Outcome, natural: float, total: float, passed: bool, effect: float) -> bool:
        on = outcome.on.strip().lower()
        words = {"any": True, "success": passed, "failure": not passed}
        fits = (
            words[on]
            if on in words
            else covers(on.removeprefix(NATURAL), natural if on.startswith(NATURAL) else down(total))
        )
        return fits and is_met(outcome, {**self.names, "effect": effect})


def is_met(outcome: Outcome, names: Names) -> bool:
    return not outcome.when.strip() or bool(formula(outcome.when).value(names))


def row_of(table: Table, total: int, names: Names) -> Outcome | None:
    return next((row for row in table.rows if covers(row.on, total) and is_met(row, names)), None)


def counts(procedure: Procedure, index: int) -> bool:
    """Whether failing it is a failure. A check with no results of its own only feeds the next one."""
    return bool(procedure.checks[index].results) or index == len(procedure.checks) - 1
