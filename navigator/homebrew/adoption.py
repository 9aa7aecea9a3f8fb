"""Putting a rule into play on a campaign, with its fields filled in from the map."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.own_rule import OWN_BETWEEN, OWN_INSIDE, Carrier, OwnField, Rule, Scalar
from navigator.campaign.records import Record, Settings
from navigator.errors import NavigatorError
from navigator.figures import up
from navigator.homebrew.files import preset, preset_ids
from navigator.homebrew.formulas import formula
from navigator.homebrew.measures import measured
from navigator.homebrew.mistakes import fits
from navigator.homebrew.supplies import stocked
from navigator.homebrew.values import CARRIERS, details_of, schemas_of

_JOINED = 0.9  # of the systems, by the range that `gap` gives
_MOST_SHELVED = 20


def playing(settings: Settings, rule: Rule) -> Settings:
    local = OWN_INSIDE if rule.inside else "plain" if settings.local == OWN_INSIDE else settings.local
    return replace(settings, own_rule=rule, interstellar=OWN_BETWEEN, local=local)


def adopting(campaign: Campaign, rule: Rule, *, revising: bool = False) -> list[Record]:
    """The settings, and each system, lane and ship that gains a value. What the GM has entered stays.

    The rule that it replaces is shelved, unless the GM is `revising` that one or it is a preset as it came.
    """
    settings = campaign.settings
    old = campaign.settings.own_rule
    shelved = [one for one in settings.shelved_rules if one != rule]
    rule = fitted_to(campaign, rule)
    if old and not revising and old != rule and not is_preset(old) and old not in shelved:
        shelved.append(old)
    settings = playing(replace(settings, shelved_rules=tuple(shelved[-_MOST_SHELVED:])), rule)
    ships = (stocked(measured(rule), settings, ship) for ship in campaign.ships.values() if rule.stores)
    changed = [ship for ship in ships if ship != campaign.ships[ship.id]]
    return [settings, *_filled(campaign, rule, "system"), *_filled(campaign, rule, "lane"), *changed]


def is_preset(rule: Rule) -> bool:
    """Whether it is a preset that the GM has not changed. Defaults that were fitted to the map do not count."""
    if rule.id not in preset_ids() or len(rule.fields) != len((model := preset(rule.id)).fields):
        return False
    pairs = zip(rule.fields, model.fields, strict=True)
    fields = (replace(own, default=one.default, fill=one.fill) if _is_fitted(one) else own for own, one in pairs)
    return replace(rule, fields=tuple(fields), calendar=model.calendar) == model


def newer_preset(settings: Settings) -> Rule | None:
    """The preset to offer a campaign that plays by an older edition of it."""
    rule = settings.own_rule
    if not (rule and settings.audience == "gm" and settings.interstellar == OWN_BETWEEN and rule.id in preset_ids()):
        return None
    return preset(rule.id) if preset(rule.id).edition > rule.edition else None


def declining(settings: Settings, newer: Rule) -> Settings:
    """The campaign keeps its rule, and is not offered that edition again."""
    return replace(settings, own_rule=settings.own_rule and replace(settings.own_rule, edition=newer.edition))


def fitted_to(campaign: Campaign, rule: Rule) -> Rule:
    return replace(rule, fields=tuple(_fitted(campaign, field) for field in rule.fields))


def _is_fitted(field: OwnField) -> bool:
    return bool(field.fill.strip()) and field.on not in ("system", "lane")


def _fitted(campaign: Campaign, field: OwnField) -> OwnField:
    """A field that is filled from the map as a whole takes that as its default, once."""
    if not _is_fitted(field) or len(campaign.systems) < 2:
        return field
    value = _value(field, {"gap": _gap(campaign)})
    return field if value is None else replace(field, default=value, fill="")


def _filled(campaign: Campaign, rule: Rule, on: Carrier) -> Iterator[Record]:
    fields = [field for field in rule.fields if field.on == on and field.fill.strip()]
    for thing in campaign.tables[f"{on}s"].values() if fields else ():
        held = thing.rules.get(OWN_BETWEEN, {})
        found = dict[str, Any]()
        for field in (one for one in fields if one.name not in held and (thing.details or thing.shared)):
            value = _value(field, details_of(thing, formula(field.fill).names, "detail"))
            found |= {} if value in (None, field.usual) else {field.name: value}
        if found:
            yield replace(schemas_of(rule.fields)[CARRIERS[on]].of(thing), **found).on(thing)


def _value(field: OwnField, names: dict[str, Scalar]) -> Scalar | None:
    with suppress(NavigatorError):
        value = formula(field.fill).value(names)
        if field.kind == "whole" and isinstance(value, float):
            value = up(value)
        elif field.kind in ("choice", "text"):
            value = next((one for one in field.choices if one.casefold() == str(value).casefold()), str(value))
        return value if fits(field, value) else None
    return None


def _gap(campaign: Campaign) -> float:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    xy = np.array([(system.x, system.y) for system in campaign.systems.values()])
    lengths, near = (np.asarray(part)[:, 1:] for part in KDTree(xy).query(xy, min(13, len(xy))))
    rows = np.broadcast_to(np.arange(len(xy))[:, None], near.shape)
    for reach in np.quantile(lengths, np.linspace(0.05, 1, 20)).tolist():
        within = lengths <= reach
        joins = coo_array((np.ones(within.sum()), (rows[within], near[within])), shape=(len(xy), len(xy)))
        if np.bincount(connected_components(joins, directed=False)[1]).max() >= _JOINED * len(xy):
            break
    return float(f"{reach * 1.05:.2g}") or 1.0
