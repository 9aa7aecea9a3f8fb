"""What a throw of a check means. The roll and the odds both judge it here."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from navigator.campaign.parts.own_rule import Check, Outcome, Procedure, Reroll, Scalar, Table
from navigator.dice.faces import Counts, ways_to_fall
from navigator.dice.notation import Pool, Totalled, read_dice, so_many, summed
from navigator.figures import count, down, number, signed, up
from navigator.homebrew.formulas import formula
from navigator.homebrew.mistakes import NATURAL
from navigator.homebrew.tables import covers, faces_read, read_after
from navigator.homebrew.vocabulary import DICE_SHOWN

Names = Mapping[str, Scalar]
Facts = tuple[tuple[str, Scalar], ...]  # what formulas may read of the dice, such as how many show 1


class Shown(NamedTuple):
    """The dice of a check as they lie on the table, after any that were rolled again."""

    natural: int  # their total, or the successes of a pool
    counts: Counts = ()
    bonus: float = 0.0  # from choices taken; for a pool, the dice that they added
    taken: tuple[int, ...] = ()  # the place of each of those choices in the check's list


class Verdict(NamedTuple):
    passed: bool
    effect: float  # by how much it beat its target
    outcome: Outcome | None
    facts: Facts = ()


class Trial(NamedTuple):
    """A check with its figures worked out."""

    check: Check
    tables: tuple[Table, ...]
    dice: Totalled | Pool
    modifier: float
    target: float
    names: Names
    rolled: bool  # otherwise it is passed without a roll
    faces: tuple[int, ...]  # those that the rule counts
    read_after: frozenset[str]

    @classmethod
    def of(cls, check: Check, tables: tuple[Table, ...], names: Names, hazards: int) -> "Trial":
        modifier = formula(check.modifier).number(names) + hazards
        target = formula(check.target).number(names)
        size = formula(check.size).number(names)
        dice: Totalled | Pool
        dice = one = read_dice("d100" if check.kind == "percentile" else check.dice)
        if check.kind == "pool":
            pool = summed(max(down(size + modifier), 0), getattr(one, "sides", 100))
            hit = (down if check.hit_under else up)(formula(check.hit).number(names))
            dice = Pool(pool.count, pool.sides, hit, check.hit_under)
            modifier = 0.0
        elif check.size.strip():
            dice = so_many(one, max(down(size), 0))
        rolled = not check.when.strip() or bool(formula(check.when).value({**names, "target": target}))
        return cls(check, tables, dice, modifier, target, names, rolled, *_reads(check, tables, "ones" in names))

    @property
    def rolls_under(self) -> bool:
        return self.check.kind in ("under", "percentile")

    def needs(self, bonus: float = 0.0) -> str:
        modifier = self.modifier + bonus
        if self.check.kind == "bands":
            return signed(modifier) if modifier else ""
        if isinstance(self.dice, Pool):
            return f"{count(self.target, 'success', 'successes')} on {self.dice.count}d{self.dice.sides}"
        if self.rolls_under:
            return f"{number(self.target + modifier)} or under"
        return f"{number(self.target - modifier)} or more"

    def chance(self) -> float:
        """Of getting what it `needs` with the first roll. A miss that the rule only forgives does not count."""

        def passes(verdict: Verdict) -> bool:
            natural = verdict.outcome and NATURAL in verdict.outcome.on.lower()
            return verdict.passed and bool(verdict.effect >= 0 or natural or self.check.kind == "bands")

        ways = ways_to_fall(self.dice, self.faces)
        return sum(many for fall, many in ways.items() if passes(self.judged(Shown(*fall)))) / sum(ways.values())

    def judged(self, shown: Shown) -> Verdict:
        """The first result that fits is the one that counts."""
        effect = self._effect(shown)
        facts = self.facts(shown)
        passed = self.check.kind == "bands" or effect >= 0
        names = {**self.names, **dict(facts), "effect": effect}
        fitting = (one for one in self.check.results if self.is_on(one.on, shown, passed) and is_met(one, names))
        outcome = next(fitting, None)
        if outcome and outcome.fails is not None:
            passed = not outcome.fails
        elif outcome and self.check.kind == "bands":
            passed = outcome.arrive == "as-planned" and not (outcome.again or outcome.table or outcome.unknown)
        return Verdict(passed, effect, outcome, read_by(outcome, self.tables, facts))

    def facts(self, shown: Shown) -> Facts:
        """Only those that are read, so that throws which differ in nothing else are alike to the odds."""
        effect = self._effect(shown)
        facts: dict[str, Scalar] = {f"faces:{face}": many for face, many in zip(self.faces, shown.counts, strict=False)}
        facts["ones"] = facts.get("faces:1", 0)
        facts["roll"] = shown.natural
        facts["successes"] = shown.natural if isinstance(self.dice, Pool) else int(effect >= 0)
        facts["extra"] = max(effect, 0)
        return tuple(fact for fact in facts.items() if fact[0] in self.read_after and fact[0] not in self.names)

    def forced(
        self, dice: Totalled | Pool, lying: Callable[[int, Counts], Shown], thrown: int, *, passed: bool
    ) -> Shown | None:
        """The GM's word: the nearest throw that comes to it, even one that the dice cannot show."""
        possible = sorted(ways_to_fall(dice, self.faces), key=lambda fall: (abs(fall[0] - thrown), fall))
        totals = sorted(range(thrown - 300, thrown + 301), key=lambda total: abs(total - thrown))
        falls = (lying(*fall) for fall in (*possible, *((total, (0,) * len(self.faces)) for total in totals)))
        return next((shown for shown in falls if self.judged(shown).passed == passed), None)

    def is_on(self, on: str, shown: Shown, passed: bool) -> bool:
        """Whether the dice are what a result or a choice is for, such as a failure or 7-9."""
        on = on.strip().lower()
        words = {"any": True, "success": passed, "failure": not passed}
        if on in words:
            return words[on]
        return covers(on.removeprefix(NATURAL), shown.natural if on.startswith(NATURAL) else down(self._total(shown)))

    def _total(self, shown: Shown) -> float:
        unmodified = self.rolls_under or isinstance(self.dice, Pool)
        return shown.natural if unmodified else shown.natural + self.modifier + shown.bonus

    def _effect(self, shown: Shown) -> float:
        if self.rolls_under:
            return self.target + self.modifier + shown.bonus - shown.natural
        return self._total(shown) - self.target


@lru_cache(256)
def _reads(check: Check, tables: tuple[Table, ...], has_ones: bool) -> tuple[tuple[int, ...], frozenset[str]]:
    read = read_after(check, tables)
    facts = frozenset(name for name in read if name in DICE_SHOWN or name.startswith("faces:"))
    return faces_read(check, tables, ["ones"] * has_ones), facts


def read_by(outcome: Outcome | None, tables: tuple[Table, ...], facts: Facts) -> Facts:
    """Those of the facts that can make a difference to what the outcome does."""
    if not (facts and outcome):
        return ()
    return tuple(fact for fact in facts if fact[0] in names_in_outcome(outcome, tables))


@lru_cache(1024)
def names_in_outcome(outcome: Outcome, tables: tuple[Table, ...]) -> frozenset[str]:
    return read_after(Check(results=(outcome,)), tables)


def is_met(outcome: Outcome | Reroll, names: Names) -> bool:
    return not outcome.when.strip() or bool(formula(outcome.when).value(names))


def row_of(table: Table, total: int, names: Names) -> Outcome | None:
    return next((row for row in table.rows if covers(row.on, total) and is_met(row, names)), None)


def counts(procedure: Procedure, index: int) -> bool:
    """Whether failing it is a failure. A check with no results of its own only feeds the next one."""
    return bool(procedure.checks[index].results) or index == len(procedure.checks) - 1
