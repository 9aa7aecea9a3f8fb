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
from navigator.homebrew.formulas import formula
from navigator.homebrew.mistakes import fits
from navigator.homebrew.values import CARRIERS, details_of, schemas_of

_JOINED = 0.9  # of the systems, by the range that `gap` gives


def playing(settings: Settings, rule: Rule) -> Settings:
    local = OWN_INSIDE if rule.inside else "plain" if settings.local == OWN_INSIDE else settings.local
    return replace(settings, own_rule=rule, interstellar=OWN_BETWEEN, local=local)


def adopting(campaign: Campaign, rule: Rule) -> list[Record]:
    """The settings, and each system and lane that gains a value. What the GM has entered stays."""
    fields = tuple(_fitted(campaign, field) for field in rule.fields)
    rule = replace(rule, fields=fields)
    return [playing(campaign.settings, rule), *_filled(campaign, rule, "system"), *_filled(campaign, rule, "lane")]


def _fitted(campaign: Campaign, field: OwnField) -> OwnField:
    """A field that is filled from the map as a whole takes that as its default, once."""
    if not field.fill.strip() or field.on in ("system", "lane") or len(campaign.systems) < 2:
        return field
    value = _value(field, {"gap": _gap(campaign)})
    return field if value is None else replace(field, default=value, fill="")


def _filled(campaign: Campaign, rule: Rule, on: Carrier) -> Iterator[Record]:
    fields = [field for field in rule.fields if field.on == on and field.fill.strip()]
    for thing in campaign.tables[f"{on}s"].values() if fields else ():
        held, found = thing.rules.get(OWN_BETWEEN, {}), dict[str, Any]()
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
