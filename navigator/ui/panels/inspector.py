"""The side panel's Details tab: whatever is selected, one thing or many."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from navigator.campaign import records as r
from navigator.campaign.fields import Field
from navigator.campaign.indexes import places_in
from navigator.campaign.records import Record, Thing
from navigator.campaign.trips import Line
from navigator.campaign.whereabouts import title_of
from navigator.figures import count, number, worded
from navigator.players.campaign import stands
from navigator.ui.forms.bound import RecordForms
from navigator.ui.forms.naming import caption
from navigator.ui.panels.parts import Lines
from navigator.ui.session import Session
from navigator.ui.widgets import boxed, button, column, label, row, scrolling

_BODIES = ("planet", "gas-giant", "moon")
# Fields that mean something only for some records.
_APPLIES: dict[str, Callable[[Record], bool]] = {
    "gravity": lambda one: getattr(one, "kind", "") in _BODIES,
    "atmosphere": lambda one: getattr(one, "kind", "") in _BODIES,
    "roche_km": lambda one: getattr(one, "kind", "") in _BODIES[:2],
    "no_fuel": lambda one: getattr(one, "kind", "") in (*_BODIES, "base"),
    "in_roche": lambda one: bool(getattr(one, "parent", "")),
    "erupting": lambda one: "nova" in getattr(one, "kind", ""),
    "shared": lambda one: bool(getattr(one, "shared", ())),
}
_PROSE = ("description", "notes", "details", "shared")


class Inspector(QWidget):
    def __init__(self, session: Session, trigger: Callable[[str], None]) -> None:
        super().__init__()
        self.session = session
        self.title, self._kind, self._unseen = label("", "title"), label("", "heading"), label("", "secret")
        self.description, self.facts = label(), Lines()
        self.fields = RecordForms(session, headings=True, among=self._among)
        self.prose = RecordForms(session)
        self.share = button("Share the details with players", self._share, symbol="eye")
        verbs = [("Duplicate", "duplicate", "copy"), ("Delete", "delete_selected", "trash")]
        self._verbs = boxed(row(*(button(t, partial(trigger, a), role="flat", symbol=s) for t, a, s in verbs), None))
        self.hint = label("Select something on the map or in a list to see and change its details.", "muted")
        parts = (
            self._kind,
            self.title,
            self._unseen,
            self.description,
            self.facts,
            self.fields,
            self.prose,
            self.share,
        )
        self.setLayout(column(scrolling(boxed(column(self.hint, *parts, self._verbs, None, margin=10)))))
        session.selection_changed.connect(self.refresh)
        session.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def rename(self) -> None:
        """Put the cursor in the name, ready to type over it."""
        self.refresh()
        if any("name" in form.editors for form in self.fields.forms.values()) and self.session.selection:
            line = self.fields.editor("name").line
            line.setFocus()
            line.selectAll()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        session, records = self.session, self.session.selected
        reading = session.exploring and any(isinstance(record, Thing) for record in records)
        things = [record for record in records if isinstance(record, Thing)]
        for part in (self._kind, self.title, self.fields, self.prose):
            part.setVisible(bool(records))
        self.hint.setVisible(not records)
        self._verbs.setVisible(bool(records) and not reading)
        self.share.setVisible(any(thing.details for thing in things))
        unseen = len(things) == 1 and things[0].known != "hidden" and not stands(session.campaign, things[0])
        self._unseen.setText("Players cannot see this until what it belongs to is charted." * unseen)
        self._unseen.setVisible(unseen)
        self.description.setText(things[0].description if reading else "")
        self.description.setVisible(bool(self.description.text()))
        self.facts.show_lines(_facts(things[0]) if reading else [])
        if not records:
            return
        first, alike = records[0], len({type(record) for record in records}) == 1
        self.title.setText(
            (caption(session.campaign, first) if isinstance(first, r.Lane) else title_of(first))
            if len(records) == 1
            else count(len(records), "thing")
        )
        self._kind.setText(_kind_of(first).upper() if alike else "SEVERAL KINDS")
        kind, edited = (type(first), records) if alike else (Thing, things)
        if not edited:
            self.fields.hide()
            self.prose.hide()
            return

        def wanted(field: Field) -> bool:
            applies = _APPLIES.get(field.name) if field.name in kind.__struct_fields__ else None
            return not reading and field.name not in _PROSE and (not applies or any(map(applies, edited)))

        def prose(field: Field) -> bool:
            shown = field.name in _PROSE and (field.name != "shared" or any(thing.shared for thing in things))
            return field.name == "notes" if reading else shown

        self.fields.show_fields(kind, edited, wanted)
        self.prose.show_fields(kind, edited, prose, titles={"notes": "My notes"} if session.exploring else {})

    def _among(self, field: Field) -> Sequence[Record] | None:
        """A lane's jump points are in its two systems, and a moon's planet is in its own."""
        campaign, first = self.session.campaign, next(iter(self.session.selected), None)
        if field.name in ("a_point", "b_point"):
            return places_in(campaign, getattr(first, field.name[0], ""))
        if field.name == "parent":
            places = places_in(campaign, getattr(first, "system", ""))
            return [place for place in places if place.kind in _BODIES[:2] and not place.parent and place != first]
        return None

    def _share(self) -> None:
        things = (record for record in self.session.selected if isinstance(record, Thing))
        self.session.put(
            "Share details", *(replace(one, shared=one.shared + one.details, details=()) for one in things)
        )


def _kind_of(record: Record) -> str:
    if isinstance(record, Thing) and record.known == "detected" and not record.name:
        return "contact"
    noun = type(record).__name__
    return (
        worded(record.kind)
        if isinstance(record, r.Place | r.Terrain | r.Region)
        else noun.replace("Backdrop", "Picture")
    )


def _facts(thing: Thing) -> list[Line]:
    """What a player reads in place of the form."""
    facts = [Line(name, text) for name, text in thing.shared]
    if isinstance(thing, r.Place) and thing.kind in _BODIES:
        facts += [Line("Gravity", f"{number(thing.gravity)} g"), Line("Atmosphere", worded(thing.atmosphere))]
    if isinstance(thing, r.Place | r.System) and thing.known == "charted":
        facts.append(Line("Fuel", "Yes" if (thing.port if isinstance(thing, r.System) else thing.has_fuel) else "No"))
    return facts
