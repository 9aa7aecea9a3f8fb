"""The players' campaign: the GM's with every secret removed. All that players are shown or given comes from it."""

from collections.abc import Callable, Iterable
from functools import cache
from operator import attrgetter
from typing import TypeVar, cast

from msgspec import NODEFAULT, inspect
from msgspec.structs import replace

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.editing.references import mended, references, referring_fields
from navigator.campaign.fields import GM, fields_of
from navigator.campaign.fleet import hull_of
from navigator.campaign.naming.secret_names import STAND_IN, telltale_points
from navigator.campaign.parts.own_rule import OWN_BETWEEN
from navigator.campaign.portraits import portrayed
from navigator.campaign.records import (
    Backdrop,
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
from navigator.campaign.style.public import players_style
from navigator.campaign.time.dated import disclosed, is_on_players_map
from navigator.homebrew.secrets import players_rule
from navigator.players.redaction import Redactor
from navigator.players.ships import as_known
from navigator.travel.ruleset import Rulebook

R = TypeVar("R", bound=Record)
_ID = attrgetter("id")

# Records with nothing to show but an id.
PRIVATE = frozenset(
    kind for kind in RECORD_TYPES if all(field.seen in (GM, None) for field in fields_of(kind) if field.name != "id")
)


def players_campaign(rulebook: Rulebook, campaign: Campaign) -> Campaign:
    return Censor(rulebook, campaign).campaign()


def stands(truth: Campaign, record: Record) -> bool:
    """Whether the players get it at all: it is not hidden, and nor is anything that it cannot stand without."""
    if not isinstance(record, Thing):
        if isinstance(record, Picture):
            backdrops = (one for one in truth.backdrops.values() if one.picture == record.id)
            showing = (*backdrops, *portrayed(truth, record.id))
            return any(getattr(one, "known", "") == "charted" and stands(truth, one) for one in showing)
        return record.told is not None if isinstance(record, LogEntry) else type(record) not in PRIVATE
    if record.known == "hidden" or not is_on_players_map(record, truth.settings.clock):
        return False
    if isinstance(record, Ship):
        return hull_of(truth, record).known != "hidden" or record.crewed
    if isinstance(record, Lane):
        return truth.systems[record.a].known != "hidden" and truth.systems[record.b].known != "hidden"
    if isinstance(record, (Place, Terrain)):
        parent = truth.places.get(record.parent)
        return truth.systems[record.system].known == "charted" and (not parent or stands(truth, parent))
    if isinstance(record, Backdrop):
        return record.known == "charted" and (not record.system or truth.systems[record.system].known == "charted")
    return True


class Censor:
    """Decides, record by record, what the players get of the GM's campaign."""

    def __init__(self, rulebook: Rulebook, truth: Campaign) -> None:
        self._truth, self._rulebook = truth, rulebook
        self._schemas = rulebook.schemas_of(truth)
        self._redacted = Redactor(self._schemas)
        self._referring = {
            (ruleset, carrier): schema
            for ruleset, schemas in self._schemas.items()
            for carrier, schema in schemas.items()
            if referring_fields(schema)
        }
        self.shown = {record.id for record in truth if stands(truth, record)}

    def campaign(self) -> Campaign:
        players = Campaign(self.settings())
        for kind in RECORD_TYPES:
            name, (read, innocent) = kind.table, _sieve(kind)
            told = [
                public
                for id, record in self._truth.tables[name].items()
                if id in self.shown and (public := record if read(record) == innocent else self.told(record))
            ]
            # Ids are random, so their order says nothing of when things were made. The log's order is no secret.
            if name != "log":
                told.sort(key=_ID)
            players.tables[name].update(zip(map(_ID, told), told, strict=True))
        for id in telltale_points(self._truth) & players.places.keys():
            players.places[id] = self.told(self._truth.places[id]) or players.places[id]
        return players

    def settings(self) -> Settings:
        settings = self.told(self._truth.settings)
        assert settings
        versions = {id: version for id, version in sorted(settings.rule_versions.items()) if id in self._schemas}
        rule, style = self._truth.settings.own_rule, players_style(self._truth)
        in_play = rule and players_rule(rule) if settings.interstellar == OWN_BETWEEN else None
        return replace(settings, audience="players", rule_versions=versions, style=style, own_rule=in_play)

    def told(self, record: R) -> R | None:
        """The players' version of a record that stands."""
        charted = not isinstance(record, Thing) or record.known == "charted"
        if isinstance(record, Place) and record.id in telltale_points(self._truth):
            record = replace(record, name=STAND_IN)
        if isinstance(record, Ship) and self._truth.settings.audience == "gm":
            record = cast(R, as_known(self._rulebook, self._truth, record))
        public = self._redacted(record, charted)
        if public and not self.shown.issuperset(self.named_by(public)):
            public = mended(self._truth, public, self.shown.__contains__, self._schemas)
            public = public and self._redacted(public, charted)  # mending may have put its rulesets out of order
        return public and disclosed(record, public, self._truth.settings.clock)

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
