"""The roll that the table is about to make, in the words that every screen uses for it."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from navigator.figures import percent
from navigator.travel.passage import Passage, Roll
from navigator.travel.ruleset import Stage
from navigator.travel.stages.run import Run


def roll_words(ask: Roll, *, whose: str = "", with_chance: bool = True) -> str:
    """Such as "Piloting, 68 or under (69%)", or with `whose`, "Hunter, Piloting, 68 or under (69%)"."""
    # Narrative dice have no number to beat. What the table needs to know is which dice to pick up.
    needs = ask.dice.notation if ask.dice.symbols or not ask.needs else ask.needs
    words = ", ".join(filter(None, [whose, ask.skill or ask.told or ask.label, needs]))
    return f"{words} ({percent(ask.chance())})" if with_chance and ask.chance else words


def first_check(passage: Passage) -> Roll | None:
    """The first roll of a stage that the players make. Any that the GM makes before it are passed over."""
    run = Run(passage, Random(0))
    while run.ask:
        if isinstance(run.ask, Roll) and run.ask.told:
            return run.ask
        run.roll()
    return None


def next_check(stages: Iterable[Stage]) -> Roll | None:
    """The first roll that the players make on a journey, which may come after stages that need none."""
    return next(filter(None, map(_first_check_with_chance, stages)), None)


def _first_check_with_chance(stage: Stage) -> Roll | None:
    ask = first_check(stage.passage)
    if ask and not ask.chance and _is_its_only_roll(ask, stage):
        return replace(ask, chance=lambda: stage.odds.success)
    return ask


def _is_its_only_roll(ask: Roll, stage: Stage) -> bool:
    """Then the stage's chance is that roll's, for a ruleset that does not give the roll one of its own."""
    run = Run(stage.passage, Random(0))
    run.finish()
    return stage.odds.success < 1 and [one.label for one, _ in run.throws] == [ask.label]
