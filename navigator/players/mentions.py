"""Text for players that names a secret. It is kept from them until the GM says that it is meant, as a rumour may be."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar, cast

from msgspec.structs import replace

from navigator.campaign.campaign import RECORD_TYPES, Campaign, Edit
from navigator.campaign.fields import Field
from navigator.campaign.mission_records import Mission
from navigator.campaign.naming.links import LINK, link_from, links_in
from navigator.campaign.naming.secret_names import borrowed_names
from navigator.campaign.records import Lane, LogEntry, Place, Record, Settings, System, Terrain, Thing
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.time.dated import disclosed, phase
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.players import relayed as prepared
from navigator.players.put_away import was_told
from navigator.players.rule_prose import is_from_a_preset
from navigator.players.standing import stands
from navigator.players.texts import Texts, is_named, names_of, rewritten, spelling, stowed_names, texts_of

R = TypeVar("R", bound=Record)
_PARAGRAPH_BREAK = re.compile(r"(\n\s*\n)")
_OF_THINGS = (
    *("known", "name", "aliases", "kind", "parent", "faction", "aboard", "crewed", "dates", "closed"),
    *("system", "a", "b", "a_point", "b_point", "hazard", "last_seen", "state", "stowed", "briefed"),
)
# These fields decide which names are secret.
_SECRECY = tuple(f"{kind.table}.{field}" for kind in RECORD_TYPES if issubclass(kind, Thing) for field in _OF_THINGS)
# Beside the texts themselves, these decide which texts the players are given.
BEARING = (*_SECRECY, "settings.mentions", "settings.own_rule", "encounters.shown_as", "log.kind")
# The players' versions of these hold no text but what the index has read.
_AS_INDEXED = (System, Place, Terrain)
_MOST_LISTED = 20
_LONGEST_QUOTE = 160


@dataclass(frozen=True)
class Mention:
    holder: str  # the id of the record whose text it is
    where: str  # such as "Harrow: Description"
    secret: str  # the name, as the GM knows it
    quote: str
    key: str  # under which the GM's choice is remembered
    meant: bool | None  # None until the GM has chosen

    def __str__(self) -> str:
        return f"{self.where} names {self.secret}: “{self.quote}”"


def mentions(campaign: Campaign) -> list[Mention]:
    """Every place where text that players would be given names something that they have not charted."""
    if campaign.settings.audience != "gm":
        return []
    reader = Reader(campaign)
    return campaign.derived("mentions", BEARING, reader.mentions, reader.edition)


def undecided(campaign: Campaign) -> list[Mention]:
    return [one for one in mentions(campaign) if one.meant is None]


def deciding(campaign: Campaign, choices: Iterable[tuple[Mention, bool]]) -> Edit:
    """Remembers, for each, whether the players may read it."""
    chosen = campaign.settings.mentions | {mention.key: meant for mention, meant in choices}
    return campaign.edit("Choose what the players may read", [replace(campaign.settings, mentions=chosen)])


def clear_for_players(campaign: Campaign, *, anyway: bool) -> None:
    """Refuses with the list of undecided mentions. With `anyway`, lets them pass in this copy of the campaign."""
    waiting = undecided(campaign)
    if waiting and anyway:
        campaign.apply(deciding(campaign, ((one, True) for one in waiting)))
    elif waiting:
        more = [f"… and {len(waiting) - _MOST_LISTED:,} more"] if len(waiting) > _MOST_LISTED else []
        lines = "".join(f"\n  {line}" for line in (*waiting[:_MOST_LISTED], *more))
        raise NavigatorError(
            f"The players' text names something hidden, in {count(len(waiting), 'place')}:{lines}\n"
            "Change the text, choose in the window under Players › Text that names a secret, or add --anyway."
        )


class Reader:
    """Reads texts for the names of secrets. It is good for one state of the campaign."""

    def __init__(self, truth: Campaign) -> None:
        self._truth = truth
        self._texts = truth.index(Texts)
        self.borrowed = borrowed_names(truth)
        # Whether each name is public is remembered for as long as no edit could change it.
        self._public = truth.derived("public names", _SECRECY, dict[str, bool], phase(truth))

    @cached_property
    def relayed(self) -> list[tuple[prepared.Relayed, dict[str, str]]]:
        """The prepared texts that name secrets, each with those secrets."""
        found = ((one, self._secrets_in(one.text)) for one in prepared.relayed(self._truth))
        return [(one, secrets) for one, secrets in found if secrets and not is_from_a_preset(one.text)]

    @property
    def edition(self) -> object:
        """What the reading depends on, beside the fields in `BEARING`."""
        return self._texts.edition, phase(self._truth), len(self._truth.log) if self.relayed else 0

    @cached_property
    def holders(self) -> frozenset[str]:
        """The ids of the records that the players may have to be given in other words."""
        return self._truth.derived("holders of mentions", BEARING, self._holders, self.edition)

    def _holders(self) -> frozenset[str]:
        suspect = (
            text for name, texts in self._texts.mentioning.items() if not self._is_public(name) for text in texts
        )
        log = self._truth.log.values()
        entries = (entry.id for one, _ in self.relayed for entry in log if prepared.relays(entry, one.text))
        return frozenset(entries).union(id for text in suspect for id in self._texts.holders[text])

    def for_players(self, record: R) -> R:
        """Takes the players' version of a record, and leaves out each paragraph that the GM has not let pass."""
        if isinstance(record, _AS_INDEXED) and record.id not in self.holders:
            return record
        meant = self._truth.settings.mentions
        for one, secrets in self.relayed if record.table == "log" else ():
            if isinstance(record, LogEntry) and not all(meant.get(_key(one.source, name)) for name in secrets):
                record = cast(R, prepared.without(record, one.text))
        if not any(self._is_suspect(text) for _, text in texts_of(record)):
            return record

        def passes(field: Field, text: str) -> bool:
            return all(meant.get(_key(record.id, name)) for name in self._secrets_in(text, _is_name(record, field)))

        def kept(field: Field, text: str) -> str:
            if not passes(field, text):
                paragraphs = _PARAGRAPH_BREAK.split(text)[::2]
                text = "\n\n".join(one for one in paragraphs if passes(field, one))
                text = text if passes(field, text) else ""
            return LINK.sub(self._link_or_words, text)

        return rewritten(record, kept)

    def barred_prose(self) -> set[str]:
        """The texts of the GM's own rule that name a secret, and have not been let pass."""
        settings = self._truth.settings
        return {
            one.text
            for one, secrets in self.relayed
            if one.source == settings.id and not all(settings.mentions.get(_key(one.source, name)) for name in secrets)
        }

    def mentions(self) -> list[Mention]:
        truth = self._truth
        found: dict[str, Mention] = {}
        for id in self.holders:
            record = truth.get(id)
            if record and stands(truth, record) and getattr(record, "known", "charted") == "charted":
                for mention in self._mentions_in(record):
                    found.setdefault(mention.key, mention)
        for one, secrets in self.relayed:
            source = truth.get(one.source)
            is_given = source is truth.settings or any(prepared.relays(entry, one.text) for entry in truth.log.values())
            if source and is_given:
                found |= {made.key: made for made in self._listed(source, one.title, one.text, secrets)}
        return sorted(found.values(), key=lambda one: (one.where.casefold(), one.key))

    def _mentions_in(self, record: Record) -> Iterator[Mention]:
        truth = self._truth
        public = record
        if isinstance(record, Lane):
            public = disclosed(record, replace(record, closed=None), truth.settings.clock)
        if record.id in self.borrowed:
            public = replace(public, name="")
        for field, text in texts_of(public):
            yield from self._listed(record, field.title, text, self._secrets_in(text, _is_name(record, field)))

    def _listed(self, record: Record, title: str, text: str, secrets: dict[str, str]) -> Iterator[Mention]:
        if isinstance(record, LogEntry):
            owner = f"The log, {date_of(self._truth.settings, record.when)}"
        else:
            owner = "The campaign" if isinstance(record, Settings) else title_of(record)
        for name, written in secrets.items():
            key = _key(record.id, name)
            meant = self._truth.settings.mentions.get(key)
            yield Mention(record.id, f"{owner}: {title}", written, _quoted(text, name), key, meant)

    def _is_suspect(self, text: str) -> bool:
        return not all(map(self._is_public, self._texts.mentioned_in(text)))

    def _secrets_in(self, text: str, is_name: bool = False) -> dict[str, str]:
        """Each secret that the text names, by its spelling, with its name as the GM wrote it."""
        found = self._texts.names_in(text)
        if is_name:
            # "Vega Station" and "Vega B" are names of their own, while "Road to Vega" speaks of Vega.
            found = tuple(one for one in found if one.start and len(one.name) > 1)
        public = [one for one in found if self._is_public(one.name)]
        secrets = {
            one.name: written
            for one in found
            if not any(it.start <= one.start and one.end <= it.end for it in public)
            and is_named(written := self._as_written(one.name), text)
        }
        links = {spelling(link.name): link.name for link in links_in(text)}
        return {name: written for name, written in links.items() if name and not self._is_public(name)} | secrets

    def _is_public(self, name: str) -> bool:
        """Whether something that the players have charted goes by this name."""
        if name not in self._public:
            self._public[name] = any(self._is_known_as(id, name) for id in self._texts.bearers.get(name, ()))
        return self._public[name]

    def _is_known_as(self, id: str, name: str) -> bool:
        truth = self._truth
        if system := truth.systems.get(id):  # most names are those of systems, which stand on nothing else
            return system.known == "charted"
        thing = truth.places.get(id) or truth.get(id)
        if isinstance(thing, Mission) and name not in names_of(thing):
            return was_told(truth, thing, stowed_names(thing)[name][1])
        return (
            isinstance(thing, Thing) and thing.known == "charted" and id not in self.borrowed and stands(truth, thing)
        )

    def _as_written(self, name: str) -> str:
        thing = self._truth.get(min(self._texts.bearers[name]))
        assert isinstance(thing, Thing)
        if isinstance(thing, Mission) and name not in names_of(thing):
            return stowed_names(thing)[name][0]
        return next(one for one in (thing.name, *getattr(thing, "aliases", ())) if spelling(one) == name)

    def _link_or_words(self, match: re.Match[str]) -> str:
        """A link to something unknown keeps only the words that a reader sees, since its target may say more."""
        link = link_from(match)
        return match[0] if self._is_public(spelling(link.name)) else link.shown


def _is_name(record: Record, field: Field) -> bool:
    return isinstance(record, Thing) and field.name in ("name", "aliases")


def _key(holder: str, name: str) -> str:
    return f"{holder} {name}"


def _quoted(text: str, name: str) -> str:
    """The sentence that holds the name."""
    sentences = re.split(r"(?<=[.!?])\s+|\n", text)
    words = next((one for one in sentences if f" {name} " in f" {spelling(one)} "), text).split()
    at = next((index for index, word in enumerate(words) if name.partition(" ")[0] in spelling(word).split()), 0)
    quote = " ".join(words)
    if len(quote) <= _LONGEST_QUOTE:
        return quote
    return f"…{' '.join(words[max(at - 8, 0) :])[:_LONGEST_QUOTE]}…"
