"""A procedure being answered, by dice, by typing or by the GM's word."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Any

import msgspec

from navigator.campaign.trips import Result
from navigator.dice.throws import Throw
from navigator.errors import NavigatorError
from navigator.travel.passage import Ask, Decision, Passage, Roll

_TRIES = 2000  # at a throw that gives an overridden outcome


class Run:
    """Either `ask` waits for an answer, or `result` is in. Concealed rolls are made along the way."""

    def __init__(self, passage: Passage, random: Random) -> None:
        self.throws: list[tuple[Roll, Throw[Any]]] = []
        self.ask: Ask | None = None
        self.result: Result | None = None
        self._passage = passage
        self.random = random
        self._answers: list[Any] = []
        self._procedure = passage.procedure()
        self._send(None)

    def roll(self) -> None:
        """Throw the dice asked for, or take a decision's default."""
        assert self.ask
        self._send(self.ask.default if isinstance(self.ask, Decision) else self.ask.dice.throw(self.random))

    def type(self, text: str) -> None:
        assert isinstance(self.ask, Roll)
        try:
            throw = self.ask.dice.read(text)
        except NavigatorError as error:
            raise NavigatorError(f"{self.ask.label}: {error}") from error
        self._send(throw)

    def force(self, outcome: str) -> None:
        """The GM's word. It shows as a throw that would have come to the same, so the players cannot tell."""
        ask = self.ask
        assert isinstance(ask, Roll) and outcome in ask.outcomes
        seed = self.random.getrandbits(64)
        dice = Random(seed)
        wanted = self._sequel(replace(ask.dice.throw(dice), forced=outcome), seed)
        tried: dict[str, tuple[tuple[float, ...], Throw[Any]]] = {}
        for _ in range(_TRIES):
            throw = ask.dice.throw(dice)
            if throw.text not in tried:
                gap = _gap(wanted, self._sequel(throw, seed), ask.outcomes)
                tried[throw.text] = gap, throw
                if not any(gap):
                    break
        self._send(replace(min(tried.values(), key=lambda pair: pair[0])[1], forced=outcome))

    def decide(self, values: object) -> None:
        assert isinstance(self.ask, Decision)
        self.ask.preview(values)
        self._send(values)

    def finish(self, typed: Iterable[str] = ()) -> Result:
        """Use the typed rolls in order, then throw the rest. Decisions take their defaults."""
        waiting = list(typed)
        while self.result is None:
            if waiting and isinstance(self.ask, Roll):
                self.type(waiting.pop(0))
            else:
                self.roll()
        return self.result

    def _sequel(self, throw: Throw[Any], seed: int) -> "Run":
        """A copy of this run, finished with that throw next and the same luck afterwards."""
        trial = Run(self._passage, Random(seed))
        trial.throws.clear()
        trial.random.seed(seed)
        trial._procedure = self._passage.procedure()
        for answer in self._answers:
            trial.ask = trial._procedure.send(answer)
        trial._send(throw)
        trial.finish()
        return trial

    def _send(self, answer: Any) -> None:
        try:
            while True:
                self._answers.append(answer)
                if isinstance(self.ask, Roll):
                    self.throws.append((self.ask, answer))
                self.ask = self._procedure.send(answer)
                if not (isinstance(self.ask, Roll) and self.ask.concealed):
                    return
                answer = self.ask.dice.throw(self.random)
        except StopIteration as done:
            self.ask, self.result = None, done.value


def _gap(wanted: Run, trial: Run, outcomes: tuple[str, ...]) -> tuple[float, ...]:
    """How far one run's end is from another's. It matters where no throw can give what the GM ruled."""
    assert wanted.result and trial.result
    first, second = (msgspec.structs.replace(result, lines=()) for result in (wanted.result, trial.result))
    ranks = [outcomes.index(one.outcome) if one.outcome in outcomes else len(outcomes) for one in (first, second)]
    same_rolls = [ask.needs for ask, _ in wanted.throws] == [ask.needs for ask, _ in trial.throws]
    return abs(ranks[0] - ranks[1]), abs(first.hours - second.hours), first != second, not same_rolls
