"""A procedure being answered, by dice, by typing or by the GM's word."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Any

from navigator.campaign.trips import Result
from navigator.dice.throws import Throw
from navigator.errors import NavigatorError
from navigator.travel.passage import Ask, Decision, Passage, Roll


class Run:
    """Either `ask` waits for an answer, or `result` is in. Concealed rolls are made along the way."""

    def __init__(self, passage: Passage, random: Random) -> None:
        self.throws: list[tuple[Roll, Throw[Any]]] = []
        self.ask: Ask | None = None
        self.result: Result | None = None
        self._random = random
        self._procedure = passage.procedure()
        self._send(None)

    def roll(self) -> None:
        """Throw the dice asked for, or take a decision's default."""
        assert self.ask
        self._send(self.ask.default if isinstance(self.ask, Decision) else self.ask.dice.throw(self._random))

    def type(self, text: str) -> None:
        assert isinstance(self.ask, Roll)
        try:
            throw = self.ask.dice.read(text)
        except NavigatorError as error:
            raise NavigatorError(f"{self.ask.label}: {error}") from error
        self._send(throw)

    def force(self, outcome: str) -> None:
        assert isinstance(self.ask, Roll) and outcome in self.ask.outcomes
        self._send(replace(self.ask.dice.throw(self._random), text="GM's call", faces=(), forced=outcome))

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

    def _send(self, answer: Any) -> None:
        try:
            while True:
                if isinstance(self.ask, Roll):
                    self.throws.append((self.ask, answer))
                self.ask = self._procedure.send(answer)
                if not (isinstance(self.ask, Roll) and self.ask.concealed):
                    return
                answer = self.ask.dice.throw(self._random)
        except StopIteration as done:
            self.ask, self.result = None, done.value
