"""Asking the table for a roll, in words that come from the players' campaign."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Step
from navigator.dice.throws import Throw
from navigator.errors import NavigatorError
from navigator.travel.passage import Roll
from navigator.travel.plan.journeys import stages_for
from navigator.travel.ruleset import Rulebook
from navigator.travel.words.rolls import roll_words

Throws = Sequence[tuple[Roll, Throw[Any]]]


@dataclass(frozen=True)
class Prompt:
    ship: str  # the id of the ship whose roll it is
    text: str  # such as "Hunter, Piloting, 57 or under"
    notation: str  # the dice as the crew would gather them; empty if they could not say
    symbols: tuple[tuple[str, str], ...] = ()  # of narrative dice: the key that types each, and its name


def is_public(players: Campaign, ask: Roll, leader: str) -> bool:
    """Whether the crew knows that this roll is being made: it is for their own ship, and for nothing secret."""
    ship = players.ships.get(ask.ship or leader)
    known = all(getattr(players.get(id), "known", "") == "charted" for id in ask.sources)
    return bool(ask.told and not ask.concealed and known and ship and ship.known == "charted")


def prompt_for(
    rulebook: Rulebook, players: Campaign, leader: Ship, steps: Sequence[Step], ask: Roll, thrown: Throws
) -> Prompt | None:
    """The true target and dice would give away a hidden hazard, so both are those that the crew works out.

    `leader` and `steps` are the players' own versions, and the roll is for the last step. With no steps, the crew
    cannot work them out.
    """
    if not is_public(players, ask, leader.id):
        return None
    ship = players.ships[ask.ship or leader.id]
    expected = _as_expected(rulebook, players, leader, steps, ask, thrown) if steps else None
    whose = ship.pilot or title_of(ship)
    if not expected:
        return Prompt(ship.id, f"{whose}, {ask.told}", "")
    symbols = tuple((one.key, one.name) for one in expected.dice.symbols)
    return Prompt(ship.id, roll_words(expected, whose=whose, with_chance=False), expected.dice.notation, symbols)


def _as_expected(
    rulebook: Rulebook, players: Campaign, leader: Ship, steps: Sequence[Step], wanted: Roll, thrown: Throws
) -> Roll | None:
    """Flies the crew's own version of the stage, on the dice that they have seen, as far as the same roll."""
    seen: dict[tuple[str, str], deque[Throw[Any]]] = defaultdict(deque)
    for ask, throw in thrown:
        if is_public(players, ask, leader.id):
            seen[_key(ask)].append(throw)
    random = Random(0)
    answer = None
    try:
        procedure = stages_for(rulebook, players, leader, steps)[-1].passage.procedure()
        while True:
            asked = procedure.send(answer)
            if not isinstance(asked, Roll):
                answer = asked.default
            elif seen[_key(asked)]:
                answer = seen[_key(asked)].popleft()
            elif _key(asked) == _key(wanted):
                return asked
            else:
                answer = asked.dice.throw(random)
    except (StopIteration, NavigatorError):
        return None


def _key(ask: Roll) -> tuple[str, str]:
    return ask.ship, ask.told
