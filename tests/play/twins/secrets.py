"""Secrets drawn from the fields' own declarations, so that a new field is tried without anyone remembering it."""

from dataclasses import dataclass

import msgspec
from msgspec import NODEFAULT, inspect
from msgspec.structs import replace

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.fields import ALL, CHARTED, fields_of
from navigator.campaign.parts.dates import Closure, Dates
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import OwnField
from navigator.campaign.records import Handout, LogEntry, Picture, Settings, Ship, Thing
from navigator.errors import NavigatorError
from navigator.files.format import decode, encode
from navigator.rulesets import rulebook
from navigator.travel.fly.sightings import sighted

WORD = "Xyzzy"
# These fields are the GM's, but the players are given something made from them. Each has values that tell them nothing.
DISCLOSED = {
    "closed": [Closure(secret=True, reason=WORD), Closure(start=1.0, reason=WORD), Closure(start=500.0, end=600.0)],
    "dates": [Dates(end=1.0), Dates(end=5000.0)],
}
# And these are not secrets at all, though no copy of them is handed out.
NOT_SECRET = {
    (Settings, "active_ship"): "It chooses whose panel the players see.",
    (Settings, "style"): "What it says of shared details is theirs. `tests/render/test_styling.py` tries the rest.",
    (Ship, "believed"): "It is what the crew believes.",
    (Ship, "last_seen"): "It is what the crew saw.",
    (Ship, "trip"): "Only play makes a true one, so the random games try it.",
    (Ship, "timetable", "announced"): "It makes the timetable known.",
    (Handout,): "It is what they were last given.",
    (LogEntry, "until_found"): "It takes an entry away from them.",
}


@dataclass(frozen=True)
class Secret:
    """One way for two campaigns to differ. `path` leads through the fields of a record of this `kind`."""

    how: str  # "field", "hidden", "detected", "unseen" or "private"
    kind: type
    path: tuple[str, ...] = ()
    ruleset: str = ""  # the one whose own fields the path goes through

    def __str__(self):
        return f"{self.how} {'.'.join(filter(None, (self.kind.__name__, self.ruleset, *self.path)))}"

    def twins(self, campaign):
        """Yields pairs of campaigns that differ only in this. Values that no file could hold are passed over."""
        campaign, record = self._setting(campaign)
        for varied in self._varied(campaign, record):
            if twin := _as_saved(_with(campaign, varied)):
                yield _as_saved(campaign), twin

    def _setting(self, campaign):
        """The first twin, and the record that the second is to differ in."""
        record = _specimen(campaign, self.kind)
        if self.how == "field" and not self.ruleset:
            record = _filled(campaign, record, self.path)
            campaign = _with(campaign, record)
        elif self.how == "detected":
            record = replace(record, known="detected")
            campaign = _with(campaign, record)
        elif self.how == "unseen":
            stranger = replace(record, faction="", location=Location(system="A", square=(9.0, 9.0)))
            record = replace(stranger, last_seen=sighted(stranger, 0.0))
            campaign = _with(campaign, record)
        elif self.how == "hidden":
            record = replace(record, id="secret", name=f"{WORD} {self.kind.__name__}", known="hidden")
        elif self.how == "private":
            record = replace(record, id="secret")
        return campaign, record

    def _varied(self, campaign, record):
        if not self.path:
            return [record]
        if self.path[0] in DISCLOSED and self.how == "field":
            return [replace(record, **{self.path[0]: value}) for value in DISCLOSED[self.path[0]]]
        if self.ruleset:
            schema = rulebook().schemas_of(campaign)[self.ruleset][self.kind]
            return [own.on(record) for own in _along(campaign, schema.of(record), self.path)]
        return _along(campaign, record, self.path)


def all_at_once(secrets, campaign):
    """One pair of twins for the many fields of a record that is secret, or unnamed, as a whole."""
    campaign, record = secrets[0]._setting(campaign)
    for secret in secrets:
        sound = (one for one in secret._varied(campaign, record) if _as_saved(_with(campaign, one)))
        record = next(sound, record)
    return _as_saved(campaign), _as_saved(_with(campaign, record))


def _as_saved(campaign):
    try:
        return decode(encode(campaign))
    except NavigatorError:
        return None


def declared_secrets():
    """Those of the records themselves, which are the same under every ruleset."""
    for kind in (Settings, *RECORD_TYPES):
        fields = [one for one in fields_of(kind) if one.name not in ("id", "known", "rules")]
        if (kind,) in NOT_SECRET:
            continue
        if kind is not Picture and all(one.seen not in (ALL, CHARTED) for one in fields):
            yield Secret("private", kind)
            yield from (Secret("private", kind, (one.name,)) for one in fields)
            continue
        paths = (path for path in _secret_paths(kind, (ALL, CHARTED)) if path[0] != "rules")
        yield from (Secret("field", kind, path) for path in paths if not _is_excused(kind, path))
        if issubclass(kind, Thing):
            yield Secret("hidden", kind)
            yield from (Secret("hidden", kind, (one.name,)) for one in fields if one.name != "trip")
            yield from (Secret("detected", kind, (one.name,)) for one in fields if one.seen is CHARTED)


def unseen_secrets():
    """All of a ship that is out of sight, but for what would make it the players' own or their friend."""
    told = ("id", "known", "crewed", "faction", "last_seen", "trip", "rules")
    return [Secret("unseen", Ship, (one.name,)) for one in fields_of(Ship) if one.name not in told]


def rules_secrets(campaign):
    """Those in the fields of the rulesets that a campaign plays by."""
    in_use = {ruleset.id for ruleset in rulebook().in_use(campaign)}
    for ruleset, schemas in rulebook().schemas_of(campaign).items():
        for kind, schema in schemas.items() if ruleset in in_use else ():
            if kind is Settings or kind in RECORD_TYPES:
                yield from (Secret("field", kind, path, ruleset) for path in _secret_paths(schema, (ALL, CHARTED)))
            if issubclass(kind, Thing):
                told = (one for one in fields_of(schema) if one.seen is CHARTED)
                yield from (Secret("detected", kind, (one.name,), ruleset) for one in told)


def with_a_secret_field(rule):
    return replace(rule, fields=(*rule.fields, OwnField(name="curse", secret=True)))


def _is_excused(kind, path):
    whole_elsewhere = path[0] in DISCLOSED and len(path) > 1
    return whole_elsewhere or any((kind, *path[:length]) in NOT_SECRET for length in range(1, len(path) + 1))


def _secret_paths(schema, seen, within=False, depth=0):
    """Each secret field, and the fields of the values inside it."""
    for field in fields_of(schema):
        secret = within or field.seen not in seen
        if secret:
            yield (field.name,)
        inner = _struct_of(field.type)
        if inner and inner is not Location and depth < (1 if secret else 3):
            yield from ((field.name, *rest) for rest in _secret_paths(inner, seen, secret, depth + 1))


def _struct_of(kind):
    if isinstance(kind, inspect.VarTupleType):
        return _struct_of(kind.item_type)
    return kind.cls if isinstance(kind, inspect.StructType) else None


def _specimen(campaign, kind):
    """The world lists first the record of each kind that bears most on the crew's route."""
    if kind is Settings:
        return campaign.settings
    return next(iter(campaign.tables[kind.table].values()), None) or _example(campaign, kind)


def _with(campaign, record):
    twin = campaign.copy()
    twin.apply(twin.edit("", [record]))
    return twin


def _filled(campaign, value, path):
    """Both twins get any public value that the secret lies inside."""
    field = next(one for one in fields_of(type(value)) if one.name == path[0])
    if len(path) == 1 or field.seen not in (ALL, CHARTED):
        return value
    inner = _filled(campaign, _inside(campaign, value, field), path[1:])
    return replace(value, **{field.name: (inner,) if isinstance(field.type, inspect.VarTupleType) else inner})


def _inside(campaign, value, field):
    if not (held := getattr(value, field.name)):
        return _example(campaign, _struct_of(field.type))
    return held[0] if isinstance(held, tuple) else held


def _along(campaign, value, path):
    """Copies of the value that differ from it at the end of the path."""
    field = next(one for one in fields_of(type(value)) if one.name == path[0])
    held = getattr(value, field.name)
    if len(path) == 1:
        others = _others(campaign, field.type, held, field)
    else:
        many = isinstance(field.type, inspect.VarTupleType)
        inner = _inside(campaign, value, field)
        others = [(one,) if many else one for one in _along(campaign, inner, path[1:])]
    return [made for other in others if other != held and (made := _checked(value, {field.name: other}))]


def _checked(value, changes):
    try:
        return msgspec.convert(msgspec.to_builtins(replace(value, **changes)), type(value))
    except (ValueError, msgspec.ValidationError):
        return None


def _example(campaign, schema):
    if schema is Location:
        return Location(system="B", square=(33.0, 44.0))
    required = [field for field in fields_of(schema) if field.default is NODEFAULT]
    return schema(**{field.name: _others(campaign, field.type, None, field)[0] for field in required})


def _others(campaign: Campaign, kind, held, field):
    """A few values of a type, to try in place of the one held."""
    match kind:
        case inspect.Metadata():
            return _others(campaign, kind.type, held, field)
        case inspect.UnionType():
            return [one for member in kind.types for one in _others(campaign, member, None, field)]
        case inspect.BoolType():
            return [not held]
        case inspect.IntType() | inspect.FloatType():
            start = held or kind.ge or kind.gt or 0
            whole = isinstance(kind, inspect.IntType)
            return [start + 3, start - 1, start + 1] if whole else [start + 3.0, start / 2, start + 0.25]
        case inspect.LiteralType():
            return [one for one in kind.values if one != held][:2]
        case inspect.StrType() if field.refers:
            return list(campaign.tables[field.refers if field.refers != "any" else "systems"])[:4]
        case inspect.StrType():
            return ["#123456" if field.editor == "colour" else f"{held or ''}{WORD}"]
        case inspect.StructType():
            example = _example(campaign, kind.cls)
            return [example] if example != held else _along(campaign, example, (fields_of(kind.cls)[0].name,))
        case inspect.VarTupleType():
            return [(*(held or ()), one) for one in _others(campaign, kind.item_type, None, field)[:2]]
        case inspect.TupleType():
            return [tuple(_others(campaign, one, None, field)[0] for one in kind.item_types)]
        case inspect.DictType():
            key = _others(campaign, kind.key_type, None, field)[0]
            return [{**(held or {}), key: one} for one in _others(campaign, kind.value_type, None, field)[:1]]
        case inspect.BytesType():
            return [WORD.encode()]
        case inspect.AnyType():
            return [WORD]
        case inspect.NoneType():
            return [None]
    raise NotImplementedError(f"Teach the twins to vary a {kind}.")
