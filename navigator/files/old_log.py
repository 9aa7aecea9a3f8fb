"""Reading facts out of the log of formats 1 and 2, which held only words. The words themselves are kept as they are."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

Json = dict[str, Any]

_KINDS = {"Event": "event", "Moved": "moved", "Dock": "dock", "Contact": "contact", "Encounter": "encounter"}
_ENDINGS = {"Under way": "under-way", "Stopped short": "stopped", "Destroyed": "stopped"}
_SQUARE = re.compile(r"(.+) (\d\d)x(\d\d)")
_LANDED = re.compile(r"(.+) \((.*)\)")
_BERTH = re.compile(r"(?:Aboard|Away from) (.+)")
_DAMAGE = re.compile(r"(?<![\d,])(\d{1,3}(?:,\d{3}){0,2}) damage")
_DESTROYED = re.compile(r"^Destroyed|[Tt]he ship is destroyed")


def add_facts(file: Json) -> None:
    """A damaged file is left for the checks that follow, which can name the cause."""
    with suppress(LookupError, TypeError, AttributeError, ValueError):
        if not (entries := file.get("log")):
            return
        spots = _Spots(file)
        for entry in entries:
            accounts = [entry[side] for side in ("truth", "told") if entry.get(side)]
            for account in accounts:
                _add_to(account, spots)
            if accounts and (kind := _kind_of(accounts[0])):
                entry.setdefault("kind", kind)
        _withhold_true_positions(file)


def _kind_of(account: Json) -> str:
    if account.get("title") == "Launch" and account.get("outcome", "").startswith("Away from "):
        return "launch"
    return _KINDS.get(account.get("title", ""), "")


def _add_to(account: Json, spots: "_Spots") -> None:
    track = account.get("track") or {}
    system = track.get("system", "")
    outcome = account.get("outcome", "")
    ending = _ENDINGS.get(outcome, "astray" if account.get("tone") == "danger" else "arrived")
    hits = [line["text"] for line in account.get("lines", ()) if line.get("tone") == "danger"]
    damage = _DAMAGE.findall(outcome if account.get("title") == "Event" else " ".join(hits))
    facts: Json = {
        "start": spots.named(account.get("origin", ""), system),
        "end": spots.named(account.get("destination", ""), system),
        "ending": ending if account.get("destination") else "",
        "fate": "destroyed" if _DESTROYED.search(outcome) else "",
        "damage": sum(int(figure.replace(",", "")) for figure in damage),
    }
    if track and facts["start"] and not account.get("destination"):  # a patrol, which ended where it began
        facts |= {"end": facts["start"], "ending": ending}
    for side, name, index in (("start", "origin", 0), ("end", "destination", -1)):
        if account.get(name, "").startswith("Deep space") and track.get("view") == "galaxy":
            facts[side] = {"point": track["points"][index]}
    if (berth := _BERTH.fullmatch(outcome)) and (carrier := spots.ships.get(berth[1])):
        facts["parts"] = [{"ship": carrier, "opposing": True}]
    for name, fact in facts.items():
        if fact:
            account.setdefault(name, fact)


class _Spots:
    """Finds the one system or place that has a name, and the id of a ship."""

    def __init__(self, file: Json) -> None:
        self.ships = {ship.get("name", ""): ship["id"] for ship in file.get("ships", ())}
        self._named: dict[str, list[Json]] = defaultdict(list)
        for system in file.get("systems", ()):
            self._named[system.get("name", "")].append({"system": system["id"]})
        for place in file.get("places", ()):
            self._named[place.get("name", "")].append({"system": place["system"], "site": {"place": place["id"]}})

    def named(self, name: str, system: str) -> Json | None:
        if not name:
            return None
        if spot := self._only(name, system):
            return spot
        if (square := _SQUARE.fullmatch(name)) and (spot := self._only(square[1], system, inside=False)):
            return spot | {"square": [float(square[2]), float(square[3])]}
        if (landed := _LANDED.fullmatch(name)) and (spot := self._only(landed[1], system, inside=True)):
            return spot | {"site": spot["site"] | {"surface": "" if landed[2] == "surface" else landed[2]}}
        return None

    def _only(self, name: str, system: str, *, inside: bool | None = None) -> Json | None:
        spots = [one for one in self._named.get(name, ()) if system in ("", one["system"])]
        spots = [one for one in spots if inside in (None, "site" in one)]
        return spots[0] if len(spots) == 1 else None


def _withhold_true_positions(file: Json) -> None:
    """Format 2 told the crews of wingmen and of ships in a hangar where they really were, once they were lost."""
    ships = file.get("ships", ())
    lost = {ship["id"] for ship in ships if ship.get("believed") or ship.get("status") == "lost"}
    lost |= {ship["id"] for ship in ships if ship.get("aboard") in lost}
    pairs = [
        (entry, entry["truth"], entry["told"]) for entry in file["log"] if entry.get("truth") and entry.get("told")
    ]
    # The two tracks of a stage part where it went astray.
    astray = (entry["when"] for entry, truth, told in pairs if truth.get("track") != told.get("track"))
    since = min(astray, default=0.0)
    for entry, truth, told in pairs:
        is_true = truth.get("origin") == told.get("origin")
        if is_true and entry.get("kind") == "event" and entry.get("ship") in lost and entry["when"] >= since:
            entry["until_found"] = True
