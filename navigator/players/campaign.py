"""The players' campaign: the GM's with every secret removed. All that players are shown or given comes from it."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import TypeVar, cast

from msgspec import NODEFAULT, inspect
from msgspec.structs import replace

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.editing.references import mended, references, referring_fields
from navigator.campaign.fields import GM, fields_of
from navigator.campaign.parts.own_rule import OWN_BETWEEN
from navigator.campaign.records import (
    Lane,
    LogEntry,
    Picture,
    Place,
    Record,
    Settings,
    Ship,
    System,
    Terrain,
    Thing,
)
from navigator.campaign.space.indexes import places_in
from navigator.campaign.style.public import players_style
from navigator.campaign.time.dated import disclosed
from navigator.homebrew.secrets import players_rule, without_withheld
from navigator.players.chart_details import visited
from navigator.players.log import for_the_crew
from navigator.players.mentions import Reader
from navigator.players.pictures import bare
from navigator.players.redaction import Redactor
from navigator.players.rule_prose import with_prose
from navigator.players.ships import as_known, with_timetable
from navigator.players.standing import stands
from navigator.travel.ruleset import Rulebook

R = TypeVar("R", bound=Record)
_ID = attrgetter("id")


def players_campaign(rulebook: Rulebook, campaign: Campaign) -> Campaign:
    return Censor(rulebook, campaign).campaign()


class Censor:
    """Decides, record by record, what the players get of the GM's campaign."""

    def __init__(self, rulebook: Rulebook, truth: Campaign) -> None:
        self._truth = truth
        self._rulebook = rulebook
        self._schemas = rulebook.schemas_of(truth)
        self._redacted = Redactor(self._schemas)
        self._referring = {
            (ruleset, carrier): schema
            for ruleset, schemas in self._schemas.items()
            for carrier, schema in schemas.items()
            if referring_fields(schema)
        }
        self._reader: tuple[int, Reader] | None = None
        self.shown = {record.id for record in truth if stands(truth, record)}

    def campaign(self) -> Campaign:
        players = Campaign(self.settings())
        for kind in RECORD_TYPES:
            name = kind.table
            read, innocent = _sieve(kind)
            told = [
                public
                for id, record in self._truth.tables[name].items()
                if id in self.shown and (public := record if read(record) == innocent else self.told(record))
            ]
            # Ids are random, so their order says nothing of when things were made. The log's order is no secret.
            if name != "log":
                told.sort(key=_ID)
            players.tables[name].update(zip(map(_ID, told), told, strict=True))
        for id in self.shown.intersection(chain(*self.reworded())):
            if (record := self._truth.get(id)) and id in (table := players.tables[record.table]):
                table[id] = self.told(record) or table[id]
        if ships := self.timetabled(players, players.ships):
            players.apply(players.edit("", ships))
        return players

    def reworded(self) -> tuple[frozenset[str], dict[str, str]]:
        """The ids of the records whose texts name a secret, and the plain names of those that are named after one."""
        if self._truth.settings.audience != "gm":
            return frozenset(), {}
        return self._reading().holders, self._reading().borrowed

    def timetabled(self, players: Campaign, ids: Iterable[str]) -> list[Ship]:
        """Those of the players' ships that have an announced timetable, with the way that they expect each to take.

        That is worked out on their own map, so it comes after all the rest.
        """
        if self._truth.settings.audience != "gm":
            return []
        ships = (players.ships[id] for id in ids if id in players.ships)
        return [found for ship in ships if (found := with_timetable(self._rulebook, self._truth, players, ship))]

    def settings(self) -> Settings:
        settings = self.told(self._truth.settings)
        assert settings
        versions = {id: version for id, version in sorted(settings.rule_versions.items()) if id in self._schemas}
        rule = self._truth.settings.own_rule
        style = players_style(self._truth)
        areas = (one for table in ("regions", "factions", "terrain") for one in self._truth.tables[table].values())
        known = filter(None, (self.told(area) for area in areas if area.id in self.shown))
        in_play = rule and players_rule(rule, known) if settings.interstellar == OWN_BETWEEN else None
        if in_play and (barred := self._reading().barred_prose()):
            in_play = with_prose(in_play, lambda text: "" if text in barred else text)
        return replace(settings, audience="players", rule_versions=versions, style=style, own_rule=in_play)

    def told(self, record: R) -> R | None:
        """The players' version of a record that stands."""
        charted = not isinstance(record, Thing) or record.known == "charted"
        from_gm = self._truth.settings.audience == "gm"  # a players' file has been through all this already
        if isinstance(record, Picture) and (data := bare(record.data)) != record.data:
            record = replace(record, data=data)
        rule = self._truth.settings.own_rule
        if rule and isinstance(record, System | Lane) and record.details and record.id not in visited(self._truth):
            record = cast(R, without_withheld(rule, record))
        if isinstance(record, System) and record.mass and record.details and not self._has_places(record):
            record = replace(record, mass=None)  # it may come from those details, and matters only to the planets
        if isinstance(record, Ship) and from_gm:
            record = cast(R, as_known(self._rulebook, self._truth, record, self._schemas))
        if from_gm and (plain_name := self._reading().borrowed.get(record.id)) is not None:
            record = replace(record, name=plain_name)
        if isinstance(record, LogEntry):
            record = cast(R, for_the_crew(self._truth, record))
        public = self._redacted(record, charted)
        if public and not self.shown.issuperset(self.named_by(public)):
            public = mended(self._truth, public, self.shown.__contains__, self._schemas)
            public = public and self._redacted(public, charted)  # mending may have put its rulesets out of order
        if isinstance(public, LogEntry):
            public = cast(R, _without_lone_part(public))
        public = public and disclosed(record, public, self._truth.settings.clock)
        return self._reading().for_players(public) if public and from_gm else public

    def _has_places(self, system: System) -> bool:
        return any(place.id in self.shown and place.kind != "jump-point" for place in places_in(self._truth, system.id))

    def _reading(self) -> Reader:
        if not self._reader or self._reader[0] != self._truth.revision:
            self._reader = self._truth.revision, Reader(self._truth)
        return self._reader[1]

    def named_by(self, record: Record) -> Iterable[str]:
        """The ids that a record refers to, in its rulesets' fields too."""
        plain, nested = _references(type(record))
        ids = [id for read in plain if (id := read(record))]
        if nested:
            ids += (id for _, id in references(record))
        for ruleset in getattr(record, "rules", ()):
            if schema := self._referring.get((ruleset, type(record))):
                ids += (id for _, id in references(schema.of(cast(Thing, record))))
        return ids


def _without_lone_part(entry: LogEntry) -> LogEntry:
    """Only a ship in company has a part in its own entry, so one left by itself would tell of a hidden companion."""
    if not entry.told or entry.kind == "encounter":
        return entry
    ours = [part for part in entry.told.parts if not part.opposing]
    if [part.ship for part in ours] != [entry.ship]:
        return entry
    return replace(entry, told=replace(entry.told, parts=tuple(part for part in entry.told.parts if part.opposing)))


@cache
def _sieve(kind: type[Record]) -> tuple[Callable[[Record], object], object]:
    """One comparison that passes most of a large galaxy as it is: charted, with no secret and nothing to mend."""
    if kind not in (System, Lane, Place, Terrain):
        return _ID, None
    # The references that have no default are those that `stands` has seen to.
    fields = [f for f in fields_of(kind) if f.seen in (GM, None) or f.refers or f.name in ("known", "rules")]
    defaults = {field.name: field.default for field in fields if field.default is not NODEFAULT}
    return attrgetter(*defaults), tuple(defaults.values())


@cache
def _references(kind: type[Record]) -> tuple[tuple["attrgetter[str]", ...], bool]:
    """Readers for the fields that hold one id, and whether there are others, which take longer to find."""
    referring = referring_fields(kind)
    plain = tuple(attrgetter(field.name) for field in referring if isinstance(field.type, inspect.StrType))
    return plain, len(plain) < len(referring)
