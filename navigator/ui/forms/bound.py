"""Forms tied to the campaign: they show records, and each change is an edit."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QDialog, QLineEdit, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Field, RuleFields, fields_of
from navigator.campaign.records import Faction, Record, Ship
from navigator.errors import NavigatorError
from navigator.files.faults import Fault
from navigator.play.session import Session
from navigator.travel.ruleset import OPTIONAL
from navigator.ui.forms.consequences import following
from navigator.ui.forms.form import Form
from navigator.ui.forms.naming import LISTED, SEARCHED, subject
from navigator.ui.widgets import boxed, clear, column, label

OWN = ""
Wanted = Callable[[Field], bool]
Forms = dict[type[Struct], Form]
# An edit reaches every record, but only so many are compared to show where they differ.
COMPARED = 2000


def with_value(carrier: Any, schema: type[Struct], name: str, value: object) -> Any:
    """A record or a course with one field changed: its own, or one of a ruleset's."""
    if issubclass(schema, RuleFields):
        return replace(schema.of(carrier), **{name: value}).on(carrier)
    return replace(carrier, **{name: value})


class RecordForms(QWidget):
    """The fields of some records of one kind: their own, then those of each ruleset in use."""

    def __init__(self, session: Session, *, headings: bool = False, order: Sequence[str] = (), **style: Any) -> None:
        """Fields named in `order` come first. `style` is for each `Form`."""
        super().__init__()
        self.session = session
        self._headings = headings
        self._order = order
        self._style = style
        self.forms: Forms = {}
        self._carriers: Sequence[Any] = ()
        self._campaign: Campaign | None = None
        # Building forms takes longer than a frame, so those once built are kept.
        self._pages: dict[Hashable, tuple[QWidget, Forms]] = {}
        self._page: QWidget | None = None
        self._layout = column()
        self.setLayout(self._layout)

    def show_fields(
        self,
        kind: type[Struct],
        carriers: Sequence[Any],
        wanted: Wanted,
        rulesets: Collection[str] | None = None,
        titles: Mapping[str, str] | None = None,
        units: Mapping[str, str] | None = None,
    ) -> None:
        """Given `rulesets`, only their fields, where `OWN` stands for the records' own. `titles` renames fields."""
        rulebook = self.session.rulebook
        campaign = self.session.campaign
        if campaign is not self._campaign:
            self._campaign = campaign
            self._carriers = ()
            self._pages = {}
            self._page = None
            self.forms = {}
            clear(self._layout)
        if _ids(carriers) != _ids(self._carriers):
            revision = campaign.revision
            self.leave()
            carriers = carriers if revision == campaign.revision else self._current(carriers)
        in_use = [
            one for one in rulebook.in_use(campaign) if kind in one.fields and (rulesets is None or one.id in rulesets)
        ]
        owners: dict[type[Struct], str] = {kind: ""} if rulesets is None or OWN in rulesets else {}
        owners |= {ruleset.fields[kind]: ruleset.name for ruleset in in_use}
        names = {schema: self._names(schema, wanted) for schema in owners}
        long = [len(campaign.tables[table]) > LISTED for table in SEARCHED]
        key = (*names.items(), *long, repr(titles), repr(units))
        if key not in self._pages:
            self._pages[key] = self._build(owners, names, titles=titles, units=units)
        self._carriers, shown = carriers, self._page
        self._page, self.forms = self._pages[key]
        some = [self._as_shown(one) for one in carriers[:COMPARED]]
        for schema, form in self.forms.items():
            form.show_values([schema.of(one) for one in some] if issubclass(schema, RuleFields) else some)
        if shown is not self._page:
            self._page.show()
            if shown:
                shown.hide()

    def editor(self, name: str) -> Any:
        return next(form.editors[name] for form in self.forms.values() if name in form.editors)

    def leave(self) -> None:
        """What is half typed belongs to the records that it was typed for; and a refusal must not go unseen."""
        if (focus := QApplication.focusWidget()) and self.isAncestorOf(focus):
            self.window().setFocus()
        for form in self.forms.values():
            if problem := form.problem.text():
                self.session.said.emit(f"{problem} It is unchanged.")
            form.forget()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """After Enter, the keys are the window's shortcuts again."""
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        typing = isinstance(QApplication.focusWidget(), QLineEdit | QAbstractSpinBox)
        refused = any(form.problem.text() for form in self.forms.values())
        if entered and typing and not refused and not isinstance(self.window(), QDialog):
            self.window().setFocus()
        else:
            event.ignore()

    def store(self, name: str, changed: list[Any], field: str) -> None:
        """Raises `NavigatorError` if the campaign cannot take them."""
        campaign = self.session.campaign
        records = [one for record in changed for one in following(campaign, record, field)]
        # A paragraph typed is one step to undo.
        prose = field in ("description", "notes", "rows", "debrief", "story")
        self.session.try_apply(campaign.edit(name, records), (field, *_ids(changed)) if prose else None)

    def _names(self, schema: type[Struct], wanted: Wanted) -> tuple[str, ...]:
        unread = OPTIONAL - self.session.rulebook.fields_read(self.session.campaign) if schema is Ship else ()
        fields = (field for field in fields_of(schema) if field.editor != "none" and field.name not in unread)
        names = [field.name for field in fields if wanted(field)]
        return tuple(dict.fromkeys([*(name for name in self._order if name in names), *names]))

    def _build(
        self, owners: Mapping[type[Struct], str], names: Mapping[type[Struct], Sequence[str]], **options: Any
    ) -> tuple[QWidget, Forms]:
        layout = column(spacing=6)
        forms = Forms()
        page = boxed(layout)
        page.hide()
        self._layout.addWidget(page)
        for schema in (schema for schema in owners if names[schema]):
            if self._headings and owners[schema]:
                layout.addSpacing(6)
                layout.addWidget(label(owners[schema].upper(), "heading"))
            form = forms[schema] = Form(schema, self.session.campaign, names[schema], **options, **self._style)
            form.edited.connect(partial(self._edited, form, schema))
            layout.addWidget(form)
        return page, forms

    def _current(self, carriers: Sequence[Any]) -> list[Any]:
        campaign = self.session.campaign
        return [now for one in carriers if (now := campaign.get(one.id) if isinstance(one, Record) else one)]

    def _as_shown(self, carrier: Any) -> Any:
        """Hostility runs both ways, whichever of the two factions holds it."""
        if not isinstance(carrier, Faction):
            return carrier
        enemies = (one.id for one in self.session.campaign.factions.values() if carrier.id in one.hostile_to)
        return replace(carrier, hostile_to=tuple(dict.fromkeys([*carrier.hostile_to, *enemies])))

    def _edited(self, form: Form, schema: type[Struct], name: str, value: object) -> None:
        campaign = self.session.campaign
        title = next(field.title for field in form.fields if field.name == name)
        if campaign is not self._campaign or not (carriers := self._current(self._carriers)):
            return
        what = title if title[:2].isupper() else title[0].lower() + title[1:]
        step = f"Change {what}"
        if isinstance(carriers[0], Record) and carriers[0].table not in ("settings", "log"):
            whose = subject(campaign, carriers)
            step = f"Rename {whose}" if name == "name" else f"Change {whose}: {what}"
        try:
            self.store(step, [with_value(carrier, schema, name, value) for carrier in carriers], name)
        except (ValueError, NavigatorError) as error:
            form.complain(f"{title}: {(error.cause if isinstance(error, Fault) else str(error)).rstrip('.')}.", name)


def _ids(carriers: Sequence[Any]) -> list[str]:
    return [getattr(one, "id", "") for one in carriers]
