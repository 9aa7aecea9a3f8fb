"""Making a galaxy, or the inside of one system: preview, reroll, accept."""

import secrets
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.space.indexes import Galaxy, places_in, terrain_in
from navigator.campaign.space.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.figures import count, worded
from navigator.files.saving import write_atomically
from navigator.generate.galaxy import MAX_GENERATED, SHAPES, generate_galaxy
from navigator.generate.interior import customs_of
from navigator.generate.lore import lore_file, read_lore
from navigator.generate.replacement import contents_of, replace_interior
from navigator.geometry.scene import Sheet
from navigator.progress import Progress
from navigator.rulesets import rulebook
from navigator.ui.dialogs.careful import CarefulDialog
from navigator.ui.dialogs.rules import rules_combo
from navigator.ui.jobs import LatestJob, wait_for
from navigator.ui.map.view import MapView
from navigator.ui.style import current_theme
from navigator.ui.widgets import boxed, button, column, label, literal, row, set_role, tip

_PAUSE = 0.15  # seconds after a change, before the preview follows


class _Generator(CarefulDialog):
    """A seed, and a preview that follows it."""

    def __init__(self, parent: QWidget | None, title: str, accept: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.seed = QLineEdit(_fresh_seed(), maxLength=60)
        self.seed.setAccessibleName("Seed")
        self.seed.setToolTip(tip("Any number or word. The same seed gives the same map."))
        self.reroll = button("Reroll", self._reroll, symbol="dice-five")
        self.status = label("", "muted")
        self.use = button(accept, self.accept, role="primary")
        self.use.setDefault(True)
        self._job = LatestJob(self)
        self.seed.textChanged.connect(self._changed)

    @property
    def busy(self) -> bool:
        return self._job.busy

    def done(self, result: int) -> None:
        self._job.cancel()
        super().done(result)

    def _lay_out(self, body: QLayout) -> None:
        foot = row(self.status, button("Cancel", self.reject), self.use)
        foot.setStretchFactor(self.status, 1)
        self.setLayout(whole := column(body, foot, spacing=12, margin=16))
        whole.setStretchFactor(body, 1)
        self.resize(1100, 640)
        self._preview()

    def _preview(self) -> None:
        raise NotImplementedError

    def _changed(self) -> None:
        self._job.later(_PAUSE, self._preview)

    def _reroll(self) -> None:
        self.seed.setText(_fresh_seed())
        self._job.cancel()
        self._preview()

    def _say(self, news: str | NavigatorError) -> None:
        self.status.setText(str(news))
        set_role(self.status, "danger" if isinstance(news, NavigatorError) else "muted")


class _Recipe(NamedTuple):
    systems: int
    seed: str
    ruleset: str
    shape: str
    interiors: bool
    tables: Path | None = None


class GalaxyDialog(_Generator):
    """Once accepted, `campaign` is the new one."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, "Generate a galaxy", "Use this galaxy")
        self.campaign: Campaign | None = None
        self._shown: _Recipe | None = None
        self.ruleset = rules_combo()
        self.shape = QComboBox()
        for shape in SHAPES:
            self.shape.addItem(worded(shape), shape)
        self.systems = QSpinBox(minimum=1, maximum=MAX_GENERATED, value=300)
        self.systems.setGroupSeparatorShown(True)
        self.systems.setStepType(QSpinBox.StepType.AdaptiveDecimalStepType)
        self.interiors = QCheckBox("Fill every system with planets")
        self.interiors.setToolTip(tip("Otherwise each is a point, and you can generate its inside when you need it."))
        self.map = _map()
        self._name = label("", "title")
        self._facts = label("", "muted")

        form = QFormLayout(verticalSpacing=8)
        form.addRow("Rules", self.ruleset)
        form.addRow("Shape", self.shape)
        form.addRow("Systems", self.systems)
        form.addRow("Seed", row(self.seed, self.reroll))
        form.addRow(self.interiors)
        self._tables: Path | None = None
        self.own_tables = button("Use my own…", self._choose_tables, hint="A copy of the tables that you have edited")
        form.addRow(
            "Tables",
            row(button("Save a copy…", self._copy_tables, hint="Of those that describe worlds"), self.own_tables),
        )
        side = boxed(column(form, column(self._name, self._facts), None, spacing=22))
        side.setFixedWidth(310)
        for signal in (self.ruleset.currentIndexChanged, self.shape.currentIndexChanged, self.systems.valueChanged):
            signal.connect(self._changed)
        self._lay_out(row(side, boxed(column(self.map, margin=1), "card"), spacing=16))

    def accept(self) -> None:
        recipe = self._recipe()
        self._job.cancel()
        if recipe == self._shown:
            self.campaign = self.map.campaign
        else:
            self.campaign = wait_for(self, "Generating the galaxy", lambda progress: _made(recipe, progress))
        if self.campaign:
            super().accept()
        else:
            self._preview()

    def _copy_tables(self) -> None:
        if name := QFileDialog.getSaveFileName(self, "Save the tables", "tables.toml", "Tables (*.toml)")[0]:
            try:
                write_atomically(Path(name), lore_file().read_bytes())
            except NavigatorError as error:
                self._say(error)

    def _choose_tables(self) -> None:
        name = QFileDialog.getOpenFileName(self, "Choose your tables", "", "Tables (*.toml)")[0]
        self._tables = Path(name) if name else None
        self._shown = None
        self.own_tables.setText(literal(self._tables.name[:20]) if self._tables else "Use my own…")
        self._changed()

    def _recipe(self) -> _Recipe:
        ruleset = self.ruleset.currentData()
        shape = self.shape.currentData()
        return _Recipe(self.systems.value(), self.seed.text(), ruleset, shape, self.interiors.isChecked(), self._tables)

    def _preview(self) -> None:
        recipe = self._recipe()._replace(interiors=False)  # they do not show, and change nothing that does
        if recipe == self._shown:
            self._say("")
            return
        self._say(f"Generating {count(recipe.systems, 'system')}…")
        self._job.start(lambda progress: _made(recipe, progress), lambda made: self._show(recipe, made))

    def _show(self, recipe: _Recipe, made: Campaign | NavigatorError) -> None:
        if isinstance(made, NavigatorError):
            self._say(made)
            return
        self._shown = recipe
        self._say("")
        self.map.show_sheet(made, Sheet())
        self._name.setText(made.settings.name)
        clouds = sum(region.kind != "territory" for region in made.regions.values())
        tally = f"{count(len(made.systems), 'system')}, {count(len(made.lanes), 'lane')}, {count(clouds, 'hazard')}"
        self._facts.setText("\n".join([tally, "", *(faction.name for faction in made.factions.values())]))


class SystemDialog(_Generator):
    """Once accepted, `edit` replaces the system's interior."""

    def __init__(self, parent: QWidget | None, campaign: Campaign, system_id: str) -> None:
        name = title_of(campaign.systems[system_id])
        super().__init__(parent, f"Generate {name}", "Use this system")
        self.edit: Edit | None = None
        self._campaign = campaign
        self._system = system_id
        self._shown: tuple[str, Edit] | None = None
        self.nav = _map()
        self.orbits = _map()
        self.seed.setFixedWidth(140)
        old = len(places_in(campaign, system_id)) + len(terrain_in(campaign, system_id))
        warning = f"This replaces the {count(old, 'thing')} now in the system, with their notes. You can undo it."
        heading = column(label(name, "title"), spacing=2)
        if old:
            heading.addWidget(label(warning, "warning"))
        head = row(heading, label("Seed", wrap=False), self.seed, self.reroll)
        head.setStretchFactor(heading, 1)
        cards = row(nav_card := _card("NAV MAP", self.nav), _card("ORBITS", self.orbits), spacing=12)
        if not customs_of(campaign).nav_map:
            nav_card.hide()
        body = column(head, cards, spacing=12)
        body.setStretchFactor(cards, 1)
        self._lay_out(body)

    def accept(self) -> None:
        seed = self.seed.text()
        self._job.cancel()
        if self._shown and self._shown[0] == seed:
            self.edit = self._shown[1]
        else:
            self.edit = wait_for(self, "Generating the system", lambda progress: self._replacement(seed))
        if self.edit:
            super().accept()

    def _replacement(self, seed: str) -> Edit:
        return replace_interior(self._campaign, self._system, seed, rulebook().schemas)

    def _preview(self) -> None:
        seed = self.seed.text()

        def work(progress: Progress) -> tuple[Edit, Campaign]:
            edit = self._replacement(seed)
            trial = self._campaign.copy()
            trial.apply(edit)
            places_in(trial, self._system)  # indexed here, not in the first paint
            return edit, trial

        self._job.start(work, lambda made: self._show(seed, made))

    def _show(self, seed: str, made: tuple[Edit, Campaign] | NavigatorError) -> None:
        if isinstance(made, NavigatorError):
            self._say(made)
            return
        edit, trial = made
        self._shown = seed, edit
        for view, sheet in ((self.nav, Sheet("nav", self._system)), (self.orbits, Sheet("orbits", self._system))):
            view.show_sheet(trial, sheet)
            view.fit()
        self._say(contents_of(trial, self._system))


def _made(recipe: _Recipe, progress: Progress) -> Campaign:
    campaign = generate_galaxy(rulebook(), *recipe[:5], progress, read_lore(recipe.tables))
    campaign.index(Galaxy)  # here, not in the first paint
    return campaign


def _fresh_seed() -> str:
    return str(secrets.randbelow(1_000_000))


def _map() -> MapView:
    view = MapView()
    view.set_theme(current_theme())
    return view


def _card(heading: str, view: MapView) -> QWidget:
    layout = column(label(heading, "heading"), view, margin=10)
    layout.setStretchFactor(view, 1)
    return boxed(layout, "card")
