"""The choices after a roll: which are open, which is the default, and what taking one does to the dice."""

import dataclasses
from typing import NamedTuple

from navigator.campaign.parts.own_rule import Reroll, Scalar
from navigator.dice.faces import Counts, added
from navigator.dice.notation import Pool, Totalled, summed
from navigator.figures import down
from navigator.homebrew.formulas import as_number, formula, word_for
from navigator.rulesets.own.checks import Facts, Names, Shown, Trial, is_met, read_by
from navigator.rulesets.own.progress import Changed, Standing


class Retry(NamedTuple):
    """A choice that is open, worked out for the dice as they lie."""

    trial: Trial
    choice: Reroll
    is_default: bool
    spends: tuple[Changed, ...]
    before: Shown
    kept: Shown  # the dice that stay on the table, with this choice and its bonus counted
    dice: Totalled | Pool | None  # those that are rolled again

    def price_facts(self, shown: Shown) -> Facts:
        return read_by(self.choice.price, (), self.trial.facts(shown))

    def merged(self, natural: int, counts: Counts) -> Shown:
        """The table once those dice have shown this."""
        fresh = self.kept._replace(natural=self.kept.natural + natural, counts=added(self.kept.counts, counts))
        worse = natural >= self.before.natural if self.trial.rolls_under else natural <= self.before.natural
        if self.choice.keeps == "better" and worse:
            return self.kept._replace(natural=self.before.natural, counts=self.before.counts)
        return fresh


def open_choices(trial: Trial, shown: Shown, standing: Standing) -> list[Retry]:
    """In the rule's order. The first that `is_default` is what the odds assume; with none, the roll is accepted."""
    if not trial.check.choices or standing.over:
        return []
    verdict = trial.judged(shown)
    names = {**_as_they_stand(trial.names, standing), **dict(trial.facts(shown)), "effect": verdict.effect}
    found = []
    for index, choice in enumerate(trial.check.choices):
        if shown.taken.count(index) >= choice.times or not trial.is_on(choice.on, shown, verdict.passed):
            continue
        costs = [(cost.store.strip(), formula(cost.amount).number(names)) for cost in choice.costs]
        if is_met(choice, names) and all(amount <= aboard(names, store) + 1e-9 for store, amount in costs):
            kept, dice = _split(trial, shown, choice, formula(choice.modifier).number(names))
            kept = kept._replace(taken=tuple(sorted((*shown.taken, index))))
            spends = tuple((store, True, -amount) for store, amount in costs)
            found.append(Retry(trial, choice, bool(formula(choice.usually).value(names)), spends, shown, kept, dice))
    return found


def sequel(trial: Trial, shown: Shown, standing: Standing) -> object:
    """All that follows from the dice lying so. Where two falls have the same, the table need not say which it was."""
    retries = open_choices(trial, shown, standing)
    kept = [one.before if one.choice.keeps == "better" else one.kept for one in retries]
    return trial.judged(shown), kept, [(one.choice, one.is_default, one.spends, one.dice) for one in retries]


def names_of_store(store: str) -> tuple[str, str]:
    """The two names that may hold how much there is to spend: a field of the ship's, or else one of its stores."""
    return store.strip().lower(), f"store:{word_for(store)}"


def aboard(names: Names, store: str) -> float:
    return next((as_number(names[name]) for name in names_of_store(store) if name in names), 0.0)


def _as_they_stand(names: Names, standing: Standing) -> dict[str, Scalar]:
    """The ship's figures, less what this stage has already cost it."""
    now = dict(names)
    if "hull" in now:
        now["hull"] = as_number(now["hull"]) - standing.damage
    for store, is_added, value in standing.changes:
        if name := next((name for name in names_of_store(store) if name in now), None):
            now[name] = as_number(now[name]) + as_number(value) if is_added else value
    return now


def _split(trial: Trial, shown: Shown, choice: Reroll, bonus: float) -> tuple[Shown, Totalled | Pool | None]:
    """The dice that the choice keeps, and those that it rolls."""
    pool = trial.dice
    nothing = Shown(0, (0,) * len(trial.faces), shown.bonus + bonus)
    if not isinstance(pool, Pool):
        return (shown._replace(bonus=nothing.bonus), None) if choice.keeps == "everything" else (nothing, pool)
    kept = nothing
    staying = 0
    if choice.keeps == "everything":
        kept = shown._replace(bonus=nothing.bonus)
        staying = pool.count + down(shown.bonus)
    elif choice.keeps.startswith("successes"):
        stays = [pool.hits(face) or (face == 1 and choice.keeps == "successes-and-ones") for face in trial.faces]
        counts = tuple(many * keep for many, keep in zip(shown.counts, stays, strict=True))
        kept = nothing._replace(natural=shown.natural, counts=counts)
        staying = shown.natural + sum(
            many for face, many in zip(trial.faces, counts, strict=True) if not pool.hits(face)
        )
    rolled = summed(max(pool.count + down(nothing.bonus) - staying, 0), pool.sides).count
    return kept, dataclasses.replace(pool, count=rolled) if rolled else None
