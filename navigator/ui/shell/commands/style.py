"""The Map menu: styling the galaxy by its own details, and turning each kind of thing on and off."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

import numpy as np
from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from navigator.campaign.editing.details import sharing
from navigator.campaign.naming.search_text import sort_key
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.choices import Layer, MapStyle
from navigator.campaign.style.columns import detail_names, is_by_territory
from navigator.campaign.style.key import Swatch, key_for
from navigator.campaign.style.public import is_shared
from navigator.figures import worded
from navigator.generate.territories import territories_from
from navigator.ui.jobs import wait_for
from navigator.ui.shell.actions import Entry, Submenu
from navigator.ui.shell.workspace import Workspace
from navigator.ui.widgets import add_item, literal

_MOST_DETAILS = 60


def style_menu(window: Workspace) -> list[Entry]:
    styling = _Styling(window)
    return [
        Submenu("Layers", styling.layers),
        None,
        Submenu("Colour by", partial(styling.one_of, "colour_by", "The star")),
        Submenu("Size by", partial(styling.one_of, "size_by", "Nothing")),
        Submenu("Under each name", styling.captions),
        Submenu("Show only", partial(styling.by_value, styling.filters)),
        Submenu("Avoid", partial(styling.by_value, styling.avoidances)),
        None,
        Submenu("Make territories from", styling.territories, gm_only=True),
        Submenu("Share with the players", styling.sharing, gm_only=True),
    ]


class _Styling:
    def __init__(self, window: Workspace) -> None:
        self._window = window
        self._session = window.session

    @property
    def _style(self) -> MapStyle:
        return self._session.campaign.settings.style

    def layers(self, menu: QMenu) -> None:
        off = self._style.layers_off
        for layer in get_args(Layer):
            _tick(menu, worded(layer), layer not in off, partial(self._set, layers_off=_toggled(off, layer)))

    def one_of(self, field: str, none: str, menu: QMenu) -> None:
        for detail in ("", *self._details()):
            _tick(menu, detail or none, getattr(self._style, field) == detail, partial(self._set, **{field: detail}))

    def captions(self, menu: QMenu) -> None:
        shown = self._style.captions
        for detail in self._details():
            _tick(menu, detail, detail in shown, partial(self._set, captions=_toggled(shown, detail)))

    def by_value(self, fill: Callable[[QMenu, str, Swatch], None], menu: QMenu) -> None:
        def values(inner: QMenu, detail: str) -> None:
            inner.clear()
            key = key_for(self._session.campaign, detail)
            for swatch in key.classes if key else ():
                fill(inner, detail, swatch)

        for old in menu.findChildren(QMenu):
            old.deleteLater()
        for detail in self._details():
            menu.addMenu(inner := QMenu(literal(detail), menu))
            inner.aboutToShow.connect(partial(values, inner, detail))

    def filters(self, menu: QMenu, detail: str, swatch: Swatch) -> None:
        out = self._style.filtered
        pairs = [(detail, value) for value in swatch.values]
        shown = not any(pair in out for pair in pairs)
        after = (*out, *pairs) if shown else tuple(pair for pair in out if pair not in pairs)
        _tick(menu, f"{swatch.label} ({swatch.count:,})", shown, partial(self._set, filtered=after))

    def avoidances(self, menu: QMenu, detail: str, swatch: Swatch) -> None:
        plotter = self._window.plotter
        campaign = self._session.campaign
        key = key_for(campaign, detail)
        galaxy = campaign.index(Galaxy)
        assert key
        ids = {
            galaxy.ids[slot]
            for slot in np.flatnonzero((key.codes == key.classes.index(swatch)) & galaxy.alive).tolist()
        }
        avoided = ids <= set(plotter.course.avoid)
        others = tuple(id for id in plotter.course.avoid if id not in ids)
        _tick(menu, swatch.label, avoided, partial(plotter.amend, avoid=others if avoided else (*others, *sorted(ids))))

    def territories(self, menu: QMenu) -> None:
        for detail in self._details():
            if not is_by_territory(self._session.campaign, detail):
                add_item(menu, detail, partial(self._draw_borders, detail))

    def sharing(self, menu: QMenu) -> None:
        campaign = self._session.campaign
        for detail in self._details():
            if not is_by_territory(campaign, detail):
                shared = is_shared(campaign, detail)
                _tick(menu, detail, shared, partial(self._share, detail, not shared))

    def _details(self) -> list[str]:
        return sorted(detail_names(self._session.campaign), key=sort_key)[:_MOST_DETAILS]

    def _set(self, **changes: Any) -> None:
        session = self._session
        campaign = self._session.campaign
        session.put("Restyle the map", replace(campaign.settings, style=replace(self._style, **changes)))
        detail = changes.get("colour_by") or changes.get("size_by")
        if detail and not (session.is_players_file or is_shared(campaign, detail)):
            session.said.emit(f"The players will see this once {detail} is shared, from the Map menu.")

    def _draw_borders(self, detail: str) -> None:
        snapshot = self._session.snapshot()
        if made := wait_for(self._window, "Drawing borders", lambda _: territories_from(snapshot, detail)):
            self._session.put(f"Make territories from {detail}", *made)

    def _share(self, detail: str, shared: bool) -> None:
        self._session.apply(sharing(self._session.campaign, [detail], shared=shared))


def _toggled(held: tuple[Any, ...], item: object) -> tuple[Any, ...]:
    return tuple(one for one in held if one != item) if item in held else (*held, item)


def _tick(menu: QMenu, text: str, ticked: bool, run: Callable[[], object]) -> None:
    action = add_item(menu, text[:60], run)
    action.setCheckable(True)
    action.setChecked(ticked)
