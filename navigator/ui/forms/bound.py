"""Forms tied to the campaign: they show records, and each change is an edit."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Field, RuleFields, fields_of
from navigator.campaign.records import Record
from navigator.ui.forms.form import Form
from navigator.ui.session import Session
from navigator.ui.widgets import clear, column, label

OWN = ""
Wanted = Callable[[Field], bool]
# An edit reaches every record, but only so many are compared to show where they differ.
_COMPARED = 2000


def with_value(carrier: Any, schema: type[Struct], name: str, value: object) -> Any:
    """A record or a course with one field changed: its own, or one of a ruleset's."""
    if issubclass(schema, RuleFields):
        return replace(schema.of(carrier), **{name: value}).on(carrier)
    return replace(carrier, **{name: value})


class RecordForms(QWidget):
    """The fields of some records of one kind: their own, then those of each ruleset in use."""

    def __init__(self, session: Session, *, headings: bool = False, **style: Any) -> None:
        super().__init__()
        self.session, self._headings, self._style = session, headings, style
        self.forms: dict[type[Struct], Form] = {}
        self._carriers: Sequence[Any] = ()
        self._campaign: Campaign | None = None
        self._names: object = None
        self._layout = column(spacing=6)
        self.setLayout(self._layout)

    def show_fields(
        self,
        kind: type[Struct],
        carriers: Sequence[Any],
        wanted: Wanted,
        rulesets: Collection[str] | None = None,
        titles: Mapping[str, str] | None = None,
    ) -> None:
        """Given `rulesets`, only their fields, where `OWN` stands for the records' own. `titles` renames fields."""
        rulebook, campaign = self.session.rulebook, self.session.campaign
        in_use = [
            one for one in rulebook.in_use(campaign) if kind in one.fields and (rulesets is None or one.id in rulesets)
        ]
        owners: dict[type[Struct], str] = {kind: ""} | {ruleset.fields[kind]: ruleset.name for ruleset in in_use}
        names = {schema: [f.name for f in fields_of(schema) if f.editor != "none" and wanted(f)] for schema in owners}
        if rulesets is not None and OWN not in rulesets:
            names[kind] = []
        self._carriers = carriers
        if campaign is not self._campaign or names != self._names:
            self._campaign, self._names, self.forms = campaign, names, {}
            clear(self._layout)
            for schema in (schema for schema in owners if names[schema]):
                if self._headings and owners[schema]:
                    self._layout.addSpacing(6)
                    self._layout.addWidget(label(owners[schema].upper(), "heading"))
                form = self.forms[schema] = Form(schema, campaign, names[schema], titles=titles, **self._style)
                form.edited.connect(partial(self._edited, schema))
                self._layout.addWidget(form)
        for schema, form in self.forms.items():
            some = carriers[:_COMPARED]
            form.show_values([schema.of(one) for one in some] if issubclass(schema, RuleFields) else some)

    def editor(self, name: str) -> Any:
        return next(form.editors[name] for form in self.forms.values() if name in form.editors)

    def store(self, name: str, changed: list[Any], field: str) -> None:
        records: list[Record] = changed
        prose = field in ("description", "notes")  # a paragraph typed is one step to undo
        self.session.put(name, *records, merge=(field, *(record.id for record in records)) if prose else None)

    def _edited(self, schema: type[Struct], name: str, value: object) -> None:
        title = next(field.title for field in fields_of(schema) if field.name == name)
        try:
            changed = [with_value(carrier, schema, name, value) for carrier in self._carriers]
        except ValueError as error:
            self.forms[schema].complain(f"{title}: {error}.")
        else:
            self.store(f"Change {title if title[:2].isupper() else title.lower()}", changed, name)
