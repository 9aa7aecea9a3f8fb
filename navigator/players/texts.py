"""The text that a GM writes for players, found from the fields' declarations, and the names that it holds."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, inspect
from msgspec.structs import replace

from navigator.campaign.campaign import RECORD_TYPES, Campaign, Edit
from navigator.campaign.fields import GM, Field, fields_of
from navigator.campaign.mission_records import Mission
from navigator.campaign.naming.links import links_in
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Backdrop, Lane, LogEntry, Record, Settings, System, Thing
from navigator.players.put_away import PutAway, put_away
from navigator.players.redaction import structs_in

S = TypeVar("S", bound=Struct)
# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_ASCII_WORDS = "".join(sign.lower() if sign.isalnum() else " " for sign in map(chr, range(128)))
_SENTENCE_BREAK = re.compile(r"[.!?]\S*\s|\n\s*\n")
_SHORTEST = 3  # letters. Only its capitals tell a shorter name, such as "Io", from an ordinary word.


class Naming(NamedTuple):
    """A run of a text's words that is the whole of a name."""

    name: str  # as `spelling` gives it
    start: int
    end: int


def spelling(text: str) -> str:
    """The words alone, whatever their case, accents and punctuation."""
    if text.isascii():
        return " ".join(text.translate(_ASCII_WORDS).split())
    text = "".join(sign for sign in unicodedata.normalize("NFKD", text) if not "\u0300" <= sign <= "\u036f")
    return " ".join(_WORD.findall(text.casefold()))


def texts_of(record: Record) -> Iterator[tuple[Field, str]]:
    """Each piece of text in the fields that players may be given, with the field of the record that holds it."""
    for field in _written(type(record), isinstance(record, LogEntry)):
        if type(held := getattr(record, field.name)) is str and held:
            yield field, held
        elif held:
            yield from ((field, text) for text in _texts_in(held, isinstance(record, LogEntry)))


def rewritten(record: S, rewrite: Callable[[Field, str], str]) -> S:
    """The record with each piece of text as `rewrite` gives it. A pair such as a detail goes if either half does."""
    prose_only = isinstance(record, LogEntry)

    def inside(held: Any, field: Field) -> Any:
        if isinstance(held, str):
            return rewrite(field, held) if held else held
        if isinstance(held, Struct):
            fields = _written(type(held), prose_only)
            return replace(held, **{one.name: inside(getattr(held, one.name), field) for one in fields})
        if not isinstance(held, tuple):
            return held
        items = (
            tuple(inside(half, field) for half in old) if isinstance(old, tuple) else inside(old, field) for old in held
        )
        return tuple(new for old, new in zip(held, items, strict=True) if new == old or not _is_emptied(new))

    fields = _written(type(record), prose_only)
    changes = {field.name: inside(getattr(record, field.name), field) for field in fields}
    return replace(record, **{name: new for name, new in changes.items() if new != getattr(record, name)})


def _is_emptied(item: object) -> bool:
    return item == "" or (isinstance(item, tuple) and "" in item)


def _texts_in(held: Any, prose_only: bool) -> Iterator[str]:
    if isinstance(held, str):
        yield from [held] if held else ()
    elif isinstance(held, tuple):
        for item in held:
            yield from _texts_in(item, prose_only)
    elif isinstance(held, Struct):
        for field in _written(type(held), prose_only):
            yield from _texts_in(getattr(held, field.name), prose_only)


@cache
def _written(schema: type[Struct], prose_only: bool) -> tuple[Field, ...]:
    """The log is worded by the program, so of an entry only the GM's own prose counts."""

    def is_written(field: Field) -> bool:
        if schema is Lane and field.name == "closed":  # the players are given its reason while it lasts
            return True
        if field.seen in (GM, None) or field.refers or field.editor == "colour" or field.name == "id":
            return False
        if schema is Settings and field.editor == "none":
            return False
        if schema in (System, Backdrop) and field.name in ("name", "aliases"):
            return False  # "New Vega" does not speak of Vega, and players never get a backdrop's name
        nested = (kind for kind in structs_in(field.type) if kind is not Location)
        if any(_written(kind, prose_only) for kind in nested):
            return True
        return _holds_text(field.type) and (field.editor == "prose" or not prose_only)

    return tuple(filter(is_written, fields_of(schema)))


def _holds_text(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.VarTupleType):
        return _holds_text(kind.item_type)
    return any(map(_holds_text, kind.item_types)) if isinstance(kind, inspect.TupleType) else _is_text(kind)


def _is_text(kind: inspect.Type) -> bool:
    return isinstance(kind.type if isinstance(kind, inspect.Metadata) else kind, inspect.StrType)


def names_of(thing: Thing) -> set[str]:
    """Its name and aliases, apart from those that could as well be ordinary words."""
    if isinstance(thing, Backdrop):
        return set()
    names = {spelling(thing.name), *map(spelling, getattr(thing, "aliases", ()))}
    return names - _plain_words(type(thing), getattr(thing, "kind", ""))


@cache
def _plain_words(record_type: type, kind: str) -> frozenset[str]:
    return frozenset({"", spelling(kind), record_type.__name__.lower()})


def stowed_names(mission: Mission) -> dict[str, tuple[str, PutAway]]:
    """Each name of the things that it has put away, by its spelling, as it is written and with its thing."""
    return {
        spelling(name): (name, thing)
        for thing in put_away(mission)
        for name in thing.names
        if spelling(name) not in _plain_words(thing.record_type, thing.kind)
    }


def is_named(written: str, text: str) -> bool:
    """Whether a text that has the words of this name is speaking of the thing, and not just using a word."""
    name = spelling(written)
    if name.replace(" ", "").isdigit():
        return False
    if name[-2:-1] == " " and name.isascii() and not _SENTENCE_BREAK.search(written):
        # "It trades with Vega. A busy port." does not speak of Vega A.
        return any(f" {name} " in f" {spelling(sentence)} " for sentence in _SENTENCE_BREAK.split(text))
    if len(name) >= _SHORTEST or not name.isascii():
        return True
    # A sentence may well begin with a word of one letter.
    before = r"(?<![^\W_])" if len(name) > 1 else r"(?<=[^\W_][ ,])|(?<=[^\W_], )"
    forms = "|".join(re.escape(form.strip()) for form in (written, written.upper(), written.title()))
    return bool(re.search(rf"(?:{before})(?:{forms})(?![^\W_])", text))


class Texts:
    """An index of which texts hold which names. It takes no notice of who knows what, so a reveal costs it nothing."""

    def __init__(self, campaign: Campaign) -> None:
        self.bearers: dict[str, set[str]] = defaultdict(set)  # the ids of the things that have each name
        self.holders: dict[str, set[str]] = defaultdict(set)  # the ids of the records that hold each text
        self._naming: dict[str, tuple[Naming, ...]] = {}
        self.mentioning: dict[str, set[str]] = defaultdict(set)  # the texts that hold or link to each name
        self._longest: dict[str, int] = {}  # in words, of the names that begin with each word
        self._spelt: dict[str, str] = {}
        self.edition = object()  # a new one whenever a name or a text changes
        self._add(campaign.settings)
        for kind in RECORD_TYPES:
            self._add_table(kind, campaign.tables[kind.table].values())
        for text in self.holders:
            self._note(text)

    def update(self, edit: Edit) -> None:
        names: set[str] = set()
        texts: set[str] = set()
        for change in edit.changes:
            old_names, old_texts = _words_of(change.before)
            new_names, new_texts = _words_of(change.after)
            for index, gone in ((self.bearers, old_names - new_names), (self.holders, old_texts - new_texts)):
                for key in gone:
                    index[key].discard(change.record.id)
                    if not index[key]:
                        del index[key]
            if change.after and (new_names, new_texts) != (old_names, old_texts):
                self._add(change.after)
            names |= old_names ^ new_names
            texts |= old_texts ^ new_texts
        if names or texts:
            self.edition = object()
        if len(names) > 50:
            texts.update(self._spelt)
        else:
            texts.update(text for name in names for text, spelt in self._spelt.items() if name in spelt)
        for text in texts:
            self._read(text)

    def names_in(self, text: str) -> tuple[Naming, ...]:
        if text in self._spelt:
            return self._naming.get(text, ())
        return self._found(spelling(text))

    def _add_table(self, kind: type[Record], records: Iterable[Record]) -> None:
        """Most records of a large galaxy have no text and at most a name, and are not worth a full look."""
        fields = [field.name for field in _written(kind, kind is LogEntry)]
        fields += {System: ["aliases"], Mission: ["stowed"]}.get(kind, [])
        if not issubclass(kind, Thing) and not fields:
            return
        read = attrgetter("id", *fields)
        for record in records:
            if any(read(record)[1:]):
                self._add(record)
            elif isinstance(record, System) and (name := spelling(record.name)) not in _plain_words(System, ""):
                self._add_name(name, record.id)

    def _add_name(self, name: str, id: str) -> None:
        self.bearers[name].add(id)
        first = name.partition(" ")[0]
        self._longest[first] = max(self._longest.get(first, 0), name.count(" ") + 1)

    def _add(self, record: Record) -> None:
        names, texts = _words_of(record)
        for name in names:
            self._add_name(name, record.id)
        for text in texts:
            self.holders[text].add(record.id)

    def mentioned_in(self, text: str) -> set[str]:
        """The names that it holds, and those that it links to."""
        linked = (spelling(link.name) for link in links_in(text)) if "[[" in text else ()
        return {*(one.name for one in self.names_in(text)), *linked}

    def _read(self, text: str) -> None:
        for name in self.mentioned_in(text) if text in self._spelt else ():
            self.mentioning[name].discard(text)
            if not self.mentioning[name]:
                del self.mentioning[name]
        self._naming.pop(text, None)
        self._spelt.pop(text, None)
        if text in self.holders:
            self._note(text)

    def _note(self, text: str) -> None:
        spelt = self._spelt[text] = spelling(text)
        if found := self._found(spelt):
            self._naming[text] = found
        for name in self.mentioned_in(text) if "[[" in text else [one.name for one in found]:
            self.mentioning[name].add(text)

    def _found(self, spelt: str) -> tuple[Naming, ...]:
        words = spelt.split(" ")
        found = []
        for start, word in enumerate(words):
            if word in self._longest:
                for end in range(start + 1, min(start + self._longest[word], len(words)) + 1):
                    if (name := " ".join(words[start:end])) in self.bearers:
                        found.append(Naming(name, start, end))
        return tuple(found)


def _words_of(record: Record | None) -> tuple[set[str], set[str]]:
    if record is None:
        return set(), set()
    names = names_of(record) if isinstance(record, Thing) else set()
    names.update(stowed_names(record) if isinstance(record, Mission) else ())
    return names, {text for _, text in texts_of(record)}
