"""The bar under a system's map. It shows only what applies there, and is hidden when nothing does."""

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame

from navigator.campaign.records import System
from navigator.campaign.space.indexes import has_interior, places_in
from navigator.campaign.space.whereabouts import title_of
from navigator.figures import count
from navigator.generate.charting import crews_systems
from navigator.geometry.projection import is_sketch
from navigator.ui.map.gm_map import GmMap
from navigator.ui.map.time_strip import TimeStrip
from navigator.ui.widgets import boxed, button, column, label, literal, row, set_role

_MAPS = {"nav": "the nav map", "orbits": "orbits"}


class SystemBar(QFrame):
    """It offers to build an empty system, to travel by the map on show, and to look ahead."""

    def __init__(self, map_view: GmMap) -> None:
        super().__init__()
        self._map_view = map_view
        self._session = map_view.session
        self.setProperty("role", "bar")
        self.words = label("", "muted")
        self.offer = button("", self._accept)
        offering = row(self.words, self.offer, spacing=12, grow=0)
        self._offering = boxed(offering)
        self.time = TimeStrip(map_view)
        layout = column(self._offering, self.time, spacing=4)
        layout.setContentsMargins(10, 4, 8, 4)
        self.setLayout(layout)
        self._session.changed.connect(self.refresh)
        self._session.sheet_changed.connect(self.refresh)
        self.refresh()

    @property
    def _system(self) -> System | None:
        """The one on show, if it can be edited."""
        session = self._session
        return None if session.is_players_file else session.campaign.systems.get(session.sheet.system)

    def refresh(self) -> None:
        campaign = self._session.campaign
        sheet = self._session.sheet
        system = self._system
        words = action = ""
        if system and not has_interior(campaign, system.id):
            words = _invitation(system)
            action = "Build this system"
        elif system and is_sketch(campaign, sheet):
            words = f"Travel in {title_of(system)} is by {_MAPS[system.model]}."
            action = f"Travel by {_MAPS[sheet.view]}"
        self.words.setText(words)
        self.offer.setText(literal(action))
        self.offer.setAccessibleName(action)
        set_role(self.offer, "" if system and has_interior(campaign, system.id) else "primary")
        self._offering.setVisible(bool(action))
        self.time.setVisible(moving := self.time.wanted)
        self.setHidden(not (action or moving))

    def _accept(self) -> None:
        from navigator.generate.replacement import contents_of, replace_interior

        session = self._session
        system = self._system
        if not system or session.sheet.view == "galaxy":
            return
        if has_interior(session.campaign, system.id):
            session.put(f"Travel by {_MAPS[session.sheet.view]}", replace(system, model=session.sheet.view))
            return
        built = replace_interior(session.campaign, system.id, "", session.rulebook.schemas)
        if session.apply(built, in_sight=system.id in crews_systems(session.campaign)):
            session.enter(system.id)
            self._map_view.fit()
            waits = any(place.unsurveyed for place in places_in(session.campaign, system.id))
            when = " The players will chart it when they get there, or when you share its details." if waits else ""
            session.said.emit(f"Built {title_of(system)}: {contents_of(session.campaign, system.id)}.{when}")


def _invitation(system: System) -> str:
    from navigator.generate.survey import survey_of

    survey = survey_of(system)
    listed = {"star": survey.sun_count, "gas giant": survey.giants, "belt": survey.belts, "base": len(survey.bases)}
    facts = [count(amount, noun) for noun, amount in listed.items() if amount]
    facts += ["the main world"] if survey.diameter or survey.gravity or survey.atmosphere else []
    facts += [f"a class {survey.starport} starport"] if survey.starport not in (None, "X") else []
    given = f" Its details give {', '.join(facts)}." if facts else ""
    return f"{title_of(system)} has no map yet.{given}"
