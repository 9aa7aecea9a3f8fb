"""The side panel's Details tab: whatever is selected, one thing or many."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import GM, Field, Value, about
from navigator.campaign.mission_records import Mission
from navigator.campaign.records import Record, Thing
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Line
from navigator.errors import NavigatorError
from navigator.figures import number, worded
from navigator.geometry.scene import Sheet
from navigator.play.mission_control import MissionControl
from navigator.players.standing import stands
from navigator.ui.forms.bound import COMPARED, OWN, RecordForms
from navigator.ui.forms.form import Form
from navigator.ui.forms.naming import subject
from navigator.ui.panels.craft import CraftFigures
from navigator.ui.panels.linked_text import LinkedText
from navigator.ui.panels.mission import MissionDetails
from navigator.ui.panels.parts import Lines
from navigator.ui.panels.portrait import PortraitBox
from navigator.ui.panels.record_actions import RecordActions
from navigator.ui.panels.remarks import kind_of, remark_on
from navigator.ui.panels.visits import VisitList
from navigator.ui.tools import linking
from navigator.ui.tools.drags import unit_of
from navigator.ui.widgets import boxed, button, clear, column, label, row, scrolling, show_text

_BODIES = ("planet", "gas-giant", "moon")
# Fields that mean something only for some records. One that holds a value is shown whatever this says.
_APPLIES: dict[str, Callable[[Any], object]] = {
    "gravity": lambda one: one.kind in _BODIES,
    "atmosphere": lambda one: one.kind in _BODIES,
    "roche_km": lambda one: one.kind in _BODIES[:2],
    "diameter": lambda one: one.kind in (*_BODIES, "star"),
    "water": lambda one: one.has_surface,
    "main": lambda one: one.kind in (*_BODIES, "base"),
    "motion": lambda one: one.orbit and one.orbit.radius,
    "star": lambda one: getattr(one, "kind", "star") == "star",
    "no_fuel": lambda one: one.kind in (*_BODIES, "base"),
    "in_roche": lambda one: one.parent,
    "parent": lambda one: one.kind not in ("star", "gas-giant") and getattr(one, "band", True),
    "erupting": lambda one: "nova" in one.kind,
    "faction": lambda one: getattr(one, "kind", "territory") == "territory",
    "hunts": lambda one: not (one.leader or one.aboard),
    "shared": lambda one: False,
    "chance": lambda one: one.use == "encounter",
    "where": lambda one: one.use != "by-hand",
    "hazard": lambda one: one.kind != "territory",
}
# Fields that no two things should be given at once.
_ONE_AT_A_TIME = (
    "name",
    "square",
    "orbit",
    "parent",
    "shape",
    "band",
    "a",
    "b",
    "a_point",
    "b_point",
    "hostile_to",
    "timetable",
    "pilot",
)
_PROSE = ("description", "notes", "details", "shared")
_PAIRED = (
    "speed",
    "speed_unit",
    "fuel",
    "tank",
    "shields",
    "full_shields",
    "armor",
    "full_armor",
    "hull",
    "full_hull",
    "si",
)
_BEGINNING = "Choose System above the map and click to place one; or begin with a galaxy that is made for you."


class _Link(Value, frozen=True):
    to: Annotated[str, about("Leads to", GM, "Makes the lane, and a jump point at its far end.", refers="systems")] = ""


class Inspector(QWidget):
    def __init__(self, missions: MissionControl, trigger: Callable[[str], None]) -> None:
        super().__init__()
        self.session = session = missions.session
        self.mission = MissionDetails(missions)
        self.figures = CraftFigures(session)
        self.visits = VisitList()
        self.title = label("", "title")
        self._kind = label("", "heading")
        self.remark = label("", "muted")
        self._unseen = label("", "secret")
        self.description = LinkedText()
        self.facts = Lines()
        self.fields = RecordForms(session, order=("name", "pilot", "kind", "known", "group"), among=self._among)
        self.paired = RecordForms(session, order=_PAIRED, columns=2)
        self.rules = RecordForms(session, headings=True)
        self.prose = RecordForms(session)
        self.link: Form | None = None
        self._link_box = column()
        self._linking: tuple[Campaign, r.Place] | None = None
        self.share = button("Share the details with players", self._share, symbol="eye")
        verbs = [("Duplicate", "duplicate", "copy"), ("Delete", "delete_selected", "trash")]
        self._verbs = [
            button("", partial(trigger, id), role="flat", symbol=sign, hint=text) for text, id, sign in verbs
        ]
        self._actions = RecordActions(session, trigger, self.rename)
        self._shown = session.selection
        head = row(column(self._kind, self.title, spacing=2), *self._verbs, spacing=0, grow=0)
        self.portrait = PortraitBox(session)
        self.setAcceptDrops(True)
        told = (head, self.portrait, self.remark, self._unseen, self.description, self.facts, self._actions)
        forms = (
            self.mission,
            self.fields,
            self._link_box,
            self.paired,
            self.figures,
            self.rules,
            self.prose,
            self.share,
            self.visits,
        )
        self._page = boxed(layout := column(*told, *forms, margin=10))
        layout.addStretch(1)
        self._scroll = scrolling(self._page)
        self.setLayout(column(self._scroll))
        for signal in (session.selection_changed, session.sheet_changed, session.changed):
            signal.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        if not (self.fields.forms or self.session.selection or self.session.is_players_file):
            blank = r.System(
                id="", x=0.0, y=0.0
            )  # its forms are built now, so that the first click is not kept waiting
            self._show_forms([blank], [blank], reading=False)
        self.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.portrait.can_take(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setAccepted(self.portrait.take(event.mimeData()))

    def editor(self, name: str) -> Any:
        """The editor of a field that is on show, or None."""
        groups = (one for one in self.findChildren(RecordForms) if one.isVisibleTo(self))
        return next((f.editors[name] for one in groups for f in one.forms.values() if name in f.editors), None)

    def rename(self) -> None:
        """Put the cursor in the name, ready to type over it."""
        self.refresh()
        if name := self.editor("name"):
            self._scroll.verticalScrollBar().setValue(0)
            name.line.setFocus()
            name.line.selectAll()

    def show_field(self, name: str) -> None:
        self.refresh()
        if editor := self.editor(name):
            QTimer.singleShot(
                0, editor, lambda: self._scroll.verticalScrollBar().setValue(editor.mapTo(self._page, QPoint()).y() - 8)
            )

    def refresh(self) -> None:
        if not self.isVisible():
            return
        session = self.session
        if self._shown != session.selection:
            self._shown = session.selection
            for forms in self.findChildren(RecordForms):
                forms.leave()
            self._scroll.verticalScrollBar().setValue(0)
        records = session.selected
        things = [record for record in records if isinstance(record, Thing)]
        reading = session.is_players_file and bool(things)
        self._show_heading(records, things, reading=reading)
        self.portrait.show_record(records[0] if len(records) == 1 else None)
        self._actions.show_for(records)
        only = records[0] if len(records) == 1 and not reading else None
        mission = only if isinstance(only, Mission) else None
        self.mission.show_mission(mission)
        self._show_forms([] if mission else records, [] if mission else things, reading=reading)
        craft = [record for record in records if isinstance(record, r.Craft)]
        self.figures.show_craft(craft[:COMPARED] if len(craft) == len(records) else [])
        self._show_link(only)
        self.visits.show_visits(session.campaign, records[0].id if len(records) == 1 else "")

    def _show_heading(self, records: list[Record], things: list[Thing], *, reading: bool) -> None:
        campaign = self.session.campaign
        one = records[0] if len(records) == 1 else None
        unseen = isinstance(one, Thing) and one.known != "hidden" and not stands(campaign, one)
        hint = _BEGINNING if not campaign.systems else "Select something on the map or in a list to see its details."
        texts = {
            self._kind: (kind_of(one) if one else ("selected" if records else "")).upper(),
            self.title: subject(campaign, records) if records else "",
            self.remark: "" if reading else remark_on(campaign, one) if one else "" if records else hint,
            self._unseen: ("Players cannot see this until it, and what it belongs to, is charted." if unseen else ""),
        }
        self.description.show_record(campaign, one, reading=reading)
        for part, text in texts.items():
            show_text(part, text)
        duplicate, delete = self._verbs
        duplicate.setVisible(bool(records) and not self.session.is_players_file and not isinstance(one, r.Lane))
        delete.setVisible(bool(records) and not reading)
        self.facts.show_lines(_facts(things[0]) if reading else [])
        self.facts.setVisible(reading)
        self.share.setVisible(any(thing.details for thing in things))

    def _show_forms(self, records: list[Record], things: list[Thing], *, reading: bool) -> None:
        kind, edited = (type(records[0]), records) if len(set(map(type, records))) == 1 else (Thing, things)
        shown = {self.fields: not reading, self.paired: kind is r.Ship and not reading, self.rules: not reading}
        for forms in (self.fields, self.paired, self.rules, self.prose):
            if not (edited and shown.get(forms, True)):
                forms.hide()
        if not edited:
            return

        def applies(field: Field) -> bool:
            test = _APPLIES.get(field.name)
            name = field.name
            if len(records) > 1 and name in _ONE_AT_A_TIME:
                return False
            return not test or any(
                test(one) or getattr(one, name) not in (field.default, 0) for one in edited[:COMPARED]
            )

        def own(field: Field) -> bool:
            return field.name not in _PROSE and not (kind is r.Ship and field.name in _PAIRED) and applies(field)

        def prose(field: Field) -> bool:
            return field.name == "notes" if reading else field.name in _PROSE and applies(field)

        wanted = {
            self.fields: own,
            self.paired: lambda f: f.name in _PAIRED,
            self.rules: lambda f: True,
            self.prose: prose,
        }
        titles = {"notes": "My notes"} if self.session.is_players_file else {}
        for forms, fields in wanted.items():
            if shown.get(forms, True):
                owners = list(self.session.rulebook.rulesets) if forms is self.rules else [OWN]
                forms.show_fields(
                    kind, edited, fields, owners, titles, _units(edited[0]) if forms is self.fields else {}
                )
                forms.setVisible(bool(forms.forms))

    def _show_link(self, record: Record | None) -> None:
        """Where a jump point leads is a lane's to say, but this is where a GM looks for it."""
        campaign = self.session.campaign
        point = record if isinstance(record, r.Place) else None
        lanes = linking.lanes_through(campaign, point) if point else []
        linking_now = (campaign, point) if point and point.kind == "jump-point" and len(lanes) < 2 else None
        before = self._linking
        self._linking = linking_now
        if not (before and linking_now and before[0] is campaign and before[1].id == linking_now[1].id):
            if self.link:
                self.link.blockSignals(True)
            clear(self._link_box)
            self.link = Form(_Link, campaign) if linking_now else None
            if self.link:
                self.link.edited.connect(self._relink)
                self._link_box.addWidget(self.link)
        if self.link and point:
            self.link.show_values([_Link(next((one.b if one.a == point.system else one.a for one in lanes), ""))])

    def _relink(self, name: str, system: str) -> None:
        assert self._linking
        assert self.link
        campaign, point = self._linking
        jump_points = self.session.rulebook.interstellar(campaign).jump_points
        try:
            records = linking.relinked(campaign, point, system, jump_points=jump_points)
            self.session.put(f"{'Link' if system else 'Unlink'} {title_of(point)}", *records)
        except NavigatorError as error:
            self.link.complain(str(error), name)

    def _among(self, field: Field) -> Sequence[Record] | None:
        """A lane's jump points are in its two systems, and a moon's planet is in its own."""
        campaign = self.session.campaign
        first = self.session.campaign.get(next(iter(self.session.selection), ""))
        places = places_in(campaign, getattr(first, field.name[0] if "_point" in field.name else "system", ""))
        if field.name == "parent":
            return [place for place in places if place.kind in _BODIES[:2] and not place.parent and place != first]
        if field.refers == "places":  # an encounter's too, once it has a system
            return places
        if isinstance(first, r.Faction):
            return [faction for faction in campaign.factions.values() if faction != first]
        return None

    def _share(self) -> None:
        things = [record for record in self.session.selected if isinstance(record, Thing)]
        name = f"Share the details of {subject(self.session.campaign, things)}"
        self.session.put(name, *(replace(one, shared=one.shared + one.details, details=()) for one in things))


def _units(record: Record) -> dict[str, str]:
    """The units of the fields that are measured differently in different places."""
    if isinstance(record, r.Backdrop):
        return dict.fromkeys(("x", "y", "width"), "" if record.view == "orbits" else unit_of(Sheet(record.view)))
    radius = "Roche limits" if getattr(record, "in_roche", False) else "km" if getattr(record, "parent", "") else "AU"
    return dict.fromkeys(("orbit", "band"), radius)


def _facts(thing: Thing) -> list[Line]:
    """What a player reads in place of the form."""
    facts = [Line(name, text) for name, text in thing.shared]
    if isinstance(thing, r.Place) and thing.kind in _BODIES:
        facts += [Line("Gravity", f"{number(thing.gravity)} g"), Line("Atmosphere", worded(thing.atmosphere))]
        facts += [Line("Diameter", f"{number(thing.diameter, 0)} km")] if thing.diameter else []
        facts += [Line("Water", f"{thing.water}%")] if thing.water else []
    if isinstance(thing, r.Place | r.System) and thing.known == "charted":
        facts.append(Line("Fuel", "Yes" if (thing.port if isinstance(thing, r.System) else thing.has_fuel) else "No"))
    return facts
