"""Everything that a browser may say. Anything else is refused before it reaches the game."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from navigator.campaign.trips import Goal
from navigator.errors import NavigatorError
from navigator.link import limits

Key = Annotated[str, Meta(pattern=r"^[a-z0-9]{1,24}\Z")]
KeyOrNone = Annotated[str, Meta(pattern=r"^[a-z0-9]{0,24}\Z")]
Map = Annotated[str, Meta(pattern=r"^(galaxy|nav-[a-z2-7]{10}|orbits(-[a-z2-7]{10}){1,2})\Z")]
Axis = Annotated[float, Meta(ge=-1e12, le=1e12)]
# The key of a system, place or ship; or a bare spot, written as MAP@X,Y.
Stop = Annotated[str, Meta(max_length=100)]
Stops = Annotated[tuple[Stop, ...], Meta(max_length=limits.STOPS)]


class Message(Struct, frozen=True, kw_only=True, tag_field="do", tag=str.lower):
    id: Annotated[int, Meta(ge=0, le=2**53)] = 0  # the reply carries it back


class Hello(Message, frozen=True, kw_only=True):
    token: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]  # the browser's own secret, which says whose it is
    version: KeyOrNone = ""  # of the map that it already has


class Wake(Message, frozen=True, kw_only=True):
    """Asks only for a reply, to learn whether the socket is still alive."""


class Name(Message, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=limits.NAME_LETTERS)]


class Jotting(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A note on something, or with `map` and `point` a pin."""

    name: Annotated[str, Meta(max_length=1100)]
    text: Annotated[str, Meta(max_length=limits.NOTE_LETTERS)]
    map: Map | None = None
    point: tuple[Axis, Axis] | None = None
    shared: bool = False


class Jot(Message, frozen=True, kw_only=True):
    key: Key
    jotting: Jotting | None  # None removes it


class Propose(Message, frozen=True, kw_only=True):
    key: Key
    ship: Key
    to: Stop
    via: Stops = ()
    goal: Goal = "time"


class Withdraw(Message, frozen=True, kw_only=True):
    key: Key


class Back(Message, frozen=True, kw_only=True):
    trip: Annotated[str, Meta(max_length=100)]  # a proposal's name on the board, or empty for none


class Take(Message, frozen=True, kw_only=True):
    ship: KeyOrNone


class Ping(Message, frozen=True, kw_only=True):
    map: Map
    point: tuple[Axis, Axis]


class Look(Message, frozen=True, kw_only=True):
    """Says which system the browser has open, so that its planets are kept in their places."""

    system: Key


class Roll(Message, frozen=True, kw_only=True):
    number: Annotated[int, Meta(ge=1, le=2**53)]  # of the roll that was asked
    typed: Annotated[str, Meta(max_length=60)] = ""  # with nothing typed, the GM's machine casts the dice


class Plan(Message, frozen=True, kw_only=True):
    ship: Key
    to: Stop
    start: Stop = ""
    via: Stops = ()


class Survey(Message, frozen=True, kw_only=True):
    ship: Key


class Read(Message, frozen=True, kw_only=True):
    """A question in words, such as "nearest shipyard"."""

    ship: Key
    text: Annotated[str, Meta(max_length=500)]


Question = Plan | Survey | Read
Said = Hello | Wake | Name | Jot | Propose | Withdraw | Back | Take | Ping | Look | Roll | Question


class _Numbered(Struct):
    id: Annotated[int, Meta(ge=0, le=2**53)] = 0


class Unreadable(NavigatorError):
    def __init__(self, why: str, id: int) -> None:
        super().__init__(f"The GM's program could not read that: {why[:200]}.")
        self.id = id


_DECODER = msgspec.json.Decoder(Said)


def decode(text: str | bytes) -> Said:
    try:
        message: Said = _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(str(error), _id_in(text)) from error
    return message


def _id_in(text: str | bytes) -> int:
    try:
        return msgspec.json.decode(text, type=_Numbered).id
    except (ValueError, RecursionError):
        return 0
