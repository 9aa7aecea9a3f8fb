"""A few lines to paste into Discord and the like. They hold only what the players know."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import LogEntry
from navigator.campaign.space.named_routes import route_words
from navigator.campaign.space.whereabouts import is_placed, name_of, title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Line
from navigator.errors import NavigatorError
from navigator.figures import dotted, from_to, fuel_used, rough_duration, shortened
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.words.choices import destination_card
from navigator.travel.words.entries import account_of
from navigator.travel.words.totals import totals

MOST_CHARACTERS = 2000  # in one Discord message
_MOST_LINES = 8
_MOST_STOPS = 8

_MARKUP = re.compile(r"[\\*_~`|\[\]<>]")
# What starts a mention, a channel, an emoji or a link. A zero-width space after it breaks the spell.
_TRIGGER = re.compile(r"[@#<]|:(?=\S)|\.(?=[^\W\d])|(?<=\d)\.(?=\d+\.\d)")
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


def chat_summary(players: Campaign, subject: LogEntry | Itinerary) -> str:
    """A message about a log entry, or about an itinerary that was planned on the players' campaign."""
    return _message(*(_entry(players, subject) if isinstance(subject, LogEntry) else _itinerary(players, subject)))


def chat_choices(choices: Sequence[tuple[str, Itinerary]]) -> str:
    """Destinations side by side, each with its name and the route that the crew would plan to it."""
    cards = [(name, destination_card(route)) for name, route in choices]
    lines = (f"{name}: {dotted(card.figures, card.risk and f'⚠ {card.risk}', card.detail)}" for name, card in cards)
    return _message(f"{' or '.join(name for name, _ in cards)}?", *lines)


def _message(heading: str, *lines: str) -> str:
    # No line starts with a user's text, where a dash or a number would begin a list.
    message = [f"**{inert(heading)}**", *(f"▸ {inert(line)}" for line in lines if line)]
    if len(message) > _MOST_LINES + 1:
        message[_MOST_LINES:] = [f"▸ and {len(message) - _MOST_LINES} more"]
    while len("\n".join(message)) > MOST_CHARACTERS:
        message.pop()
    return "\n".join(message)


def inert(text: str) -> str:
    """The text on one line, changed so that it cannot format, mention or link in chat."""
    text = shortened(_REORDERING.sub("", text), 300)
    return _MARKUP.sub(r"\\\g<0>", _TRIGGER.sub("\\g<0>\u200b", text))


def _entry(players: Campaign, entry: LogEntry) -> list[str]:
    if not (entry.told or entry.story):
        raise NavigatorError("The crew knows nothing of this log entry, so there is nothing to share.")
    told = account_of(players, replace(entry, truth=None))
    way = from_to(told.origin, told.destination)
    figures = [
        date_of(players.settings, entry.when),
        rough_duration(told.hours) if told.hours else "",
        fuel_used(told.fuel),
    ]
    return [
        _joined(": ", [told.ship, _joined(", ", [told.title, way])]) or "Log",
        dotted(told.outcome, told.roll),
        dotted(*figures),
        *map(_line, told.lines),
    ]


def _itinerary(players: Campaign, itinerary: Itinerary) -> list[str]:
    if not (stages := itinerary.stages):
        raise NavigatorError("There is no route to share.")
    stops = [title_of(players.systems[hop.target]) for hop in itinerary.hops[:-1] if hop.target in players.systems]
    if len(stops) > _MOST_STOPS:
        stops[_MOST_STOPS - 1 :] = [f"{len(stops) - _MOST_STOPS + 1} more"]
    named = route_words(players, itinerary.hops)
    words = totals(itinerary)
    # A trip to a system ends at one of its jump points, whose name is that of the system just left.
    end = itinerary.course.end if itinerary.hops and not is_placed(itinerary.course.end) else stages[-1].step.end
    return [
        from_to(name_of(players, stages[0].step.start), name_of(players, end)),
        words.lead,
        *(_joined(". ", [f"⚠ {risk.text}", risk.why]) for risk in words.risks),
        f"By {named}" if named else f"By way of {', '.join(stops)}" if stops else "",
        *dict.fromkeys(f"⚠ {_line(warning)}" for stage in stages for warning in stage.plan.warnings),
    ]


def _line(line: Line) -> str:
    return _joined(": ", [line.text, line.value])


def _joined(between: str, parts: Iterable[str]) -> str:
    return between.join(part for part in parts if part)
