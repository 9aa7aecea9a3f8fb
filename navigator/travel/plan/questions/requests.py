"""Reading what someone types for a destination: a name, or a sentence such as "Tamsin to Kesh via Oss"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import Names, find, folded, matching, ship_called
from navigator.campaign.parts.locations import Location, is_coordinates
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import location_of
from navigator.errors import NavigatorError
from navigator.travel.plan.questions.leaving import read_departure
from navigator.travel.plan.questions.sought import Sought, has_words, is_a_kind, sought
from navigator.travel.ruleset import Rulebook

MOST_COMPARED = 4
MOST_CHARACTERS = 2000
_MOST_PIECES = 4  # in one name, such as "Salt, Iron and Glass"

Destination = Location | Ship | Sought


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(f"({pattern})", re.IGNORECASE)


_LEAVING = _words(r",? (?:leaving|departing|if we leave) (?:on |at )?")
_ANY_ORDER = _words(r",? in (?:any|the best|best|what|which) order$")
_VIA = _words(r",? (?:via|by way of|through) ")
_TO = _words(r"(?:^| )to | ?(?:→|->) ?")
_OR = _words(r",? (?:or|vs\.?|versus) |, ?")
_EITHER = _words(r" (?:or|vs\.?|versus) ")
_AND = _words(r",? (?:and then|and|then) |, ?| ?; ?| ?(?:→|->) ?| to ")
_NEAREST = _words(r"^(?:where(?: is|['’]s) )?(?:the )?(?:nearest|closest) ")
_DETAIL = re.compile(r"(?!.* (?:via|leaving) )(?!.* to .*=)[^=]+=[^=]+", re.IGNORECASE)  # its value may hold any word
_FROM = _words(r"^(?:.* )?from ")
# What people say before "to", when they do not mean a place to start from.
_PREAMBLE = _words(r"^$|\btake\b|\b(?:go|going|fly|head|jump|travel|get|back|course|route|far|long|it)$")


@dataclass(frozen=True)
class Request:
    ends: tuple[Destination, ...]  # several are to be compared
    start: Location | None = None
    via: tuple[Location, ...] = ()
    any_order: bool = False
    listed: bool = False  # the stops were one list, so the last of them is the end only by chance
    departs: float | None = None


def read_request(rulebook: Rulebook, campaign: Campaign, ship: Ship, text: str, within: str = "") -> Request:
    """Names are looked for first in the system `within`. Raises `NavigatorError`, naming the part that is unclear."""
    if len(text) > MOST_CHARACTERS:
        raise NavigatorError(f"That is too long for a destination, which has at most {MOST_CHARACTERS:,} characters.")
    return _Reader(rulebook, campaign, ship, within).request(" ".join(text.replace("\u200e", "").split()))


def last_name_in(text: str) -> str:
    """What follows the last joining word of a sentence that is still being typed."""
    for joiner in (_VIA, _TO, _OR, _AND):
        text = joiner.split(text)[-1]
    return text


def described(rulebook: Rulebook, campaign: Campaign, ship: Ship, text: str) -> Sought | None:
    """What "nearest shipyard", "Starport=A" or "fuel" asks for. None if the text is meant as a name."""
    wanted = _NEAREST.sub("", text.strip())
    if _is_a_name(campaign, text) or not (wanted != text.strip() or "=" in text or is_a_kind(text)):
        return None
    return sought(rulebook, campaign, ship, wanted)


class _Reader:
    """A name may hold any of the words that join names, so a whole name is never split."""

    def __init__(self, rulebook: Rulebook, campaign: Campaign, ship: Ship, within: str) -> None:
        self._rulebook = rulebook
        self._campaign = campaign
        self._ship = ship
        self._within = within

    def request(self, text: str) -> Request:
        if self._is_a_name(text) or self._campaign.holds(text) or _DETAIL.fullmatch(text):
            return Request((self._destination(text),))
        text, *when = self._split(text.rstrip("?!. ") or text, _LEAVING)
        departs = read_departure(self._campaign.settings, " ".join(when)) if when else None
        text, any_order = _ANY_ORDER.subn("", text)
        text, *ways = self._split(text, _VIA)
        start, text = self._start_of(text)
        if start:
            self._within = start.system
        via = [name for way in ways for name in self._split(way, _AND)]
        if len(self._split(text, _EITHER)) > 1:
            ends = self._split(text, _OR)
        else:
            *listed, end = self._split(text, _AND)
            ends = [end]
            via = [*via, *listed]
        if len(ends) > MOST_COMPARED:
            raise NavigatorError(f"At most {MOST_COMPARED} destinations can be set side by side.")
        return Request(
            ends=tuple(map(self._destination, ends)),
            start=start,
            via=tuple(map(self._place, via)),
            any_order=bool(any_order),
            listed=bool(via) and not ways,
            departs=departs,
        )

    def _start_of(self, text: str) -> tuple[Location | None, str]:
        """The start, if one is given, and the rest of the text."""
        first, *rest = self._split(text, _TO)
        if not rest:
            return None, text
        after = " to ".join(rest)
        if not self._is_a_name(first):
            if _FROM.search(first):
                first = _FROM.sub("", first)
            elif _PREAMBLE.search(first):
                return None, after
        return (None if folded(first) in ("here", folded(self._ship.name)) else self._place(first)), after

    def _split(self, text: str, joiner: re.Pattern[str]) -> list[str]:
        return list(self._pieces(joiner.split(text)))

    def _pieces(self, parts: list[str]) -> Iterator[str]:
        """`parts` are pieces with what joined them in between. Those that make a name together are put back."""
        at = 0
        while at < len(parts):
            ends = range(min(at + 2 * _MOST_PIECES, len(parts) + 1) - 1, at + 1, -2)
            end = next((end for end in ends if self._spans_a_name(parts[at:end])), at + 1)
            yield "".join(parts[at:end]).strip()
            at = end + 1

    def _spans_a_name(self, parts: list[str]) -> bool:
        """Whether each word that joins these pieces lies inside a name, as "to" does in "Oss via Jump to Veyra"."""
        before, *between, after = parts
        heads = before.split(" ")
        tails = after.split(" ")
        return any(
            self._is_a_name("".join([" ".join(heads[first:]), *between, " ".join(tails[:last]).rstrip(",")]))
            for first in range(max(len(heads) - _MOST_PIECES, 0), len(heads))
            for last in range(1, min(len(tails), _MOST_PIECES) + 1)
        )

    def _is_a_name(self, text: str) -> bool:
        return _is_a_name(self._campaign, text)

    def _place(self, text: str) -> Location:
        """Failing all else, a part of one name will do: "Nar Shaddaa" is on the map as "Nal Hutta & Nar Shaddaa"."""
        try:
            return find(self._campaign, text, self._within)
        except NavigatorError:
            holders = [one for one in matching(self._campaign, text, 5) if has_words(one.name, text)]
            if len(holders) != 1:
                raise
            return location_of(holders[0])

    def _destination(self, text: str) -> Destination:
        found = described(self._rulebook, self._campaign, self._ship, text)
        return found or ship_called(self._campaign, text, self._within) or self._place(text)


def _is_a_name(campaign: Campaign, text: str) -> bool:
    """Whether it is a name, `System/Place` or coordinates, to the letter."""
    named = campaign.index(Names).named
    wanted = folded(text)
    if not wanted:
        return False
    if named.get(wanted) or all(named.get(part.strip()) or is_coordinates(part) for part in wanted.split("/", 1)):
        return True
    return any(folded(ship.name) == wanted for ship in campaign.ships.values())
