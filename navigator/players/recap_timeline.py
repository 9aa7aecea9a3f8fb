"""The body of a recap: the evening in order, with each run of routine flying as one sentence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.facts import Spot
from navigator.campaign.records import LogEntry
from navigator.campaign.time.calendar import day_of
from navigator.campaign.trips import Account
from navigator.figures import number, rough_duration, spaced
from navigator.players.chat import inert
from navigator.players.recap_words import is_jump_point, place_name, quoted, sentence, ship_name, where
from navigator.travel.words.entries import account_of, carrier_name, event_text
from navigator.travel.words.notices import listed

_MOST_STOPS = 7  # named in one sentence
_MOST_TROUBLES = 4  # of one stage
_A_LONG_STAY = 24.0  # hours, from which a wait or a repair is worth telling


@dataclass(frozen=True)
class StoryBeat:
    """One moment of the story. Its text is ready to post."""

    hour: float
    kind: Literal["leaves", "leads-on", "reaches", "heads-for", "hit", "launch", "dock", "contact", "says"]
    text: str = ""  # a sentence; or for a movement the place's name, which is empty in open space
    who: str = ""
    spot: Spot | None = None
    damage: int = 0
    bound_for: str = ""  # of a ship that leaves: the first place that it will come to


def timeline(players: Campaign, entries: Sequence[LogEntry], losses: Mapping[str, list[StoryBeat]]) -> list[str]:
    """A paragraph for each day on which something is told. Each of the `losses` follows the entry with its id."""
    kept = {entry.id for entry in _without_preparation(entries)}
    beats: list[StoryBeat] = []
    in_trouble: set[str] = set()
    for entry in sorted(entries, key=_start_of):
        if entry.id in kept:
            beats += _beats_of(players, entry, recovering=entry.ship in in_trouble)
        if entry.account.fate:
            in_trouble.add(entry.ship)
        elif entry.account.ending == "arrived":
            in_trouble.discard(entry.ship)
        beats += losses.get(entry.id, ())
    beats += losses.get("", ())
    told = _Teller(players).sentences(sorted(_once_each(beats), key=lambda beat: round(beat.hour, 6)))
    days = groupby(told, lambda pair: day_of(players.settings, pair[0]))
    return [f"**{inert(day)}**\n{' '.join(text for _, text in sentences)}" for day, sentences in days]


def _once_each(beats: Sequence[StoryBeat]) -> Iterator[StoryBeat]:
    """Every ship of a wing logs what befalls them all. Unless it did them damage, the story needs it once."""
    told = set()
    for beat in beats:
        key = round(beat.hour, 6), beat.text
        if beat.kind != "hit" or beat.damage or key not in told:
            yield beat
        told.add(key)


def _start_of(entry: LogEntry) -> tuple[float, bool]:
    """A handover's entry is dated from the start of its stage, and is told after whatever led to it."""
    events = entry.account.events
    handover = entry.kind == "handover"
    return round(entry.when + (events[0].hour if handover and events else 0), 6), handover


def _without_preparation(entries: Sequence[LogEntry]) -> Iterator[LogEntry]:
    """Before anything is flown, the GM is only putting ships in their places. A launch then opens the story."""
    first = next(
        (index for index, one in enumerate(entries) if one.account.ending and one.kind != "moved"), len(entries)
    )
    last_docked = {one.ship: index for index, one in enumerate(entries[:first]) if one.kind == "dock"}
    for index, entry in enumerate(entries):
        arranging = entry.kind in ("dock", "launch") and index <= last_docked.get(entry.ship, -1)
        if entry.story or not (arranging or entry.kind == "moved"):
            yield entry


def _beats_of(players: Campaign, entry: LogEntry, *, recovering: bool) -> Iterator[StoryBeat]:
    account = account_of(players, entry, with_story=False)
    who = ship_name(players, entry)
    if entry.kind in ("stage", "handover") and (account.destination or account.end):
        yield from _flight(players, entry, account)
    elif entry.kind == "stage":
        yield from _action(players, entry, account, recovering=recovering)
    elif entry.kind == "event":
        yield StoryBeat(entry.when, "hit", sentence(account.outcome), who, damage=account.damage)
    elif entry.kind == "launch" or entry.kind == "dock":
        yield StoryBeat(entry.when, entry.kind, inert(carrier_name(players, account)), _company(who, account))
    elif entry.kind == "contact":
        yield StoryBeat(entry.when, "contact", inert(account.outcome), who, account.start)
    elif entry.kind == "encounter":
        met = spaced(f"**{inert(account.outcome)}**", where(players, account.start))
        yield StoryBeat(entry.when, "says", f"{_company(who, account)} meets {met}.")
        return  # its line for the players is at the head of the recap
    if entry.story:
        yield StoryBeat(entry.when + account.hours, "says", " ".join(quoted(entry.story)))


def _company(name: str, account: Account) -> str:
    return f"{name}'s wing" if sum(not part.opposing for part in account.parts) > 1 else name


def _flight(players: Campaign, entry: LogEntry, account: Account) -> Iterator[StoryBeat]:
    name = ship_name(players, entry)
    who = _company(name, account)
    end = entry.when + account.hours
    eventful = account.tone in ("warning", "danger")

    def movement(
        kind: Literal["leaves", "reaches", "heads-for"], hour: float, spot: Spot | None, old: str
    ) -> StoryBeat:
        """An entry of an older format may have only the name that it was given then."""
        on_the_way_out = spot and account.start and spot.system == account.start.system and is_jump_point(players, spot)
        if spot and on_the_way_out and kind != "leaves":
            return StoryBeat(hour, kind, "", who, spot)
        return StoryBeat(hour, kind, place_name(players, spot) if spot else inert(old), who, spot)

    stops = [event for event in account.events if event.at and event.tone == "plain"]
    way = [movement("reaches", entry.when + stop.hour, stop.at, "") for stop in stops]
    if account.ending == "arrived":
        way.append(movement("reaches", end, account.end, account.destination))
    else:
        way.append(movement("heads-for", way[-1].hour if way else entry.when, account.end, account.destination))
    leaving = movement("leaves", entry.when, account.start, account.origin)
    events = list(account.events)
    if entry.kind == "handover" and events:
        taking_over, *events = events
        hour = entry.when + taking_over.hour
        yield StoryBeat(hour, "says", f"{name} leads the wing on." if account.parts else f"{name} flies on alone.")
        yield StoryBeat(hour, "leads-on", who=who)
        way = [replace(beat, hour=max(beat.hour, hour)) for beat in way]
    else:
        yield replace(leaving, bound_for=next((beat.text for beat in way if beat.text), ""))
    yield from way
    old_troubles = [line for line in entry.account.lines if line.tone != "plain" and not line.why]
    for line in old_troubles[-_MOST_TROUBLES:]:
        yield StoryBeat(entry.when, "hit", sentence(line.text), name, damage=account.damage)
    troubles = [event for event in events if event.tone != "plain" or (eventful and not event.at)]
    for event in troubles[-_MOST_TROUBLES:]:
        yield StoryBeat(entry.when + event.hour, "hit", sentence(event_text(players, event)), name, damage=event.damage)
    if eventful and account.ending != "under-way" and account.fate not in ("destroyed", "stranded"):
        yield StoryBeat(end, "says", _verdict(account))


def _action(players: Campaign, entry: LogEntry, account: Account, *, recovering: bool) -> Iterator[StoryBeat]:
    """Refuelling and the like are routine, unless they went badly, took long, or were to get out of trouble."""
    head = spaced(inert(account.title), where(players, account.start))
    if recovering or account.tone in ("warning", "danger"):
        yield StoryBeat(entry.when + account.hours, "says", f"{head}: {_verdict(account)}")
    elif account.hours >= _A_LONG_STAY:
        yield StoryBeat(entry.when, "says", f"{head}, {rough_duration(account.hours)}.")


def _verdict(account: Account) -> str:
    """Such as "Arrived 31 minutes late (rolled 88)."."""
    outcome = inert(account.outcome.rstrip("."))
    outcome = f"**{outcome}**" if account.tone == "danger" else outcome
    one_roll = account.roll and not account.each_rolled
    return f"{outcome} (rolled {inert(account.roll)})." if one_roll else f"{outcome}."


class _Teller:
    """Turns beats into sentences. It remembers who and what it has named, so as not to repeat itself."""

    def __init__(self, players: Campaign) -> None:
        self._players = players
        self._several_crews = sum(ship.crewed for ship in players.ships.values()) > 1
        self._subject = ""
        self._last_stop: dict[str, str] = {}
        self._bound_for: dict[str, str] = {}
        self._contacts: set[str] = set()

    def sentences(self, beats: Sequence[StoryBeat]) -> Iterator[tuple[float, str]]:
        runs = [list(run) for _, run in groupby(beats, _run_of)]
        for index, run in enumerate(runs):
            following = runs[index + 1][0] if index + 1 < len(runs) else None
            kind = run[0].kind
            if kind == "hit":
                said = self._hits(run)
            elif kind in ("launch", "dock"):
                said = self._berthing(run)
            elif kind == "contact":
                said = self._contact(run, following)
            elif kind == "says":
                said = " ".join(beat.text for beat in run)
            else:
                said = self._flying(run, last=following is None)
            if said:
                yield run[0].hour, said

    def _flying(self, run: Sequence[StoryBeat], *, last: bool) -> str:
        who = run[0].who
        if run[0].kind == "leads-on":
            self._subject = who
            self._last_stop[who] = ""
        known = self._last_stop.get(who)
        origin = run[0].text if run[0].kind == "leaves" else ""
        reached = [beat for beat in run if beat.kind == "reaches" and beat.text]
        stops = [name for name, _ in groupby([known or origin, *(beat.text for beat in reached)])][1:]
        said = []
        start = f" from {origin}" if origin and known is None else ""
        if stops == [self._bound_for.pop(who, None)]:
            said.append(f"{who} reaches {stops[0]}.")
        elif stops:
            via = f", by way of {listed(stops[:-1], _MOST_STOPS)}" if stops[1:] else ""
            hours = reached[-1].hour - run[0].hour
            took = f" ({rough_duration(hours)})" if hours >= 1 / 60 else ""
            opening = "On" if who == self._subject and known is not None else f"{who} flies{start}"
            said.append(f"{opening} to {stops[-1]}{via}{took}.")
        if stops:
            self._last_stop[who] = stops[-1]
            self._subject = who
        final = run[-1]
        if final.kind == "leaves" and final.bound_for and not said:
            # Something befalls the ship before it gets anywhere, and the story must first say where it was going.
            said.append(f"{who} sets out{start} for {final.bound_for}.")
            self._bound_for[who] = final.bound_for
        elif final.kind == "heads-for" and final.text and final.text != self._last_stop.get(who):
            said.append(f"{who} makes for {final.text}.")
        elif last and not final.text and final.spot and final.kind != "leaves":
            verb = "comes to rest" if final.kind == "reaches" else "is under way"
            said.append(spaced(who, verb, where(self._players, final.spot)) + ".")
        return " ".join(said)

    def _hits(self, run: Sequence[StoryBeat]) -> str:
        """A blow that several ships take is told once, with what it did to each."""
        said: list[str] = []
        for _, moment in groupby(run, lambda beat: bool(beat.damage)):
            first, *others = moment
            whose = first.damage and self._several_crews
            said.append(f"{first.who}: {first.text}" if whose else first.text)
            totals: dict[str, int] = {}
            for beat in others:
                totals[beat.who] = totals.get(beat.who, 0) + beat.damage
            if first.damage and others:
                hurt = [
                    f"{who} takes {number(damage)}{' more' if who == first.who else ''}"
                    for who, damage in totals.items()
                ]
                said.append(f"{listed(hurt)}.")
            else:
                said += (beat.text for beat in others)
        return " ".join(dict.fromkeys(said))

    def _berthing(self, run: Sequence[StoryBeat]) -> str:
        ships = list(dict.fromkeys(beat.who for beat in run))
        carrier = run[0].text
        self._subject = "" if ships[1:] else ships[0]
        if run[0].kind == "launch":
            for ship in ships:
                self._last_stop[ship] = carrier
            verb = "launch" if ships[1:] else "launches"
            return f"{listed(ships)} {verb} from {carrier}."
        verb = "dock" if ships[1:] else "docks"
        return f"{listed(ships)} {verb} with {carrier}."

    def _contact(self, run: Sequence[StoryBeat], following: StoryBeat | None) -> str:
        """A ship is news the first time that it is met, and the carrier that one is about to dock with never is."""
        docking = following.text if following and following.kind == "dock" else ""
        new = [beat for beat in run if beat.text not in self._contacts and beat.text != docking]
        self._contacts.update(beat.text for beat in new)
        if not new:
            return ""
        head = spaced("Contact", where(self._players, new[0].spot))
        return f"{head}: {listed(list(dict.fromkeys(beat.text for beat in new)))}."


def _run_of(beat: StoryBeat) -> tuple[str, str]:
    """Neighbouring beats with the same answer are told together."""
    if beat.kind in ("leaves", "leads-on", "reaches", "heads-for"):
        return "flies", beat.who
    return beat.kind, beat.text if beat.kind in ("launch", "dock") else ""
