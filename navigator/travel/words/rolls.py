"""The roll that the table is about to make, in the words that every screen uses for it."""

from collections.abc import Iterable
from random import Random

from navigator.travel.passage import Passage, Roll
from navigator.travel.ruleset import Stage
from navigator.travel.stages.run import Run


def roll_words(ask: Roll, *, whose: str = "", with_chance: bool = True) -> str:
    """Such as "Piloting, 68 or under (69%)", or with `whose`, "Hunter, Piloting, 68 or under (69%)"."""
    # Narrative dice have no number to beat. What the table needs to know is which dice to pick up.
    needs = ask.dice.notation if ask.dice.symbols or not ask.needs else ask.needs
    words = ", ".join(filter(None, [whose, ask.told or ask.label, needs]))
    return words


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
    return next(filter(None, (first_check(stage.passage) for stage in stages)), None)
