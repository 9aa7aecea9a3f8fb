"""What the style makes of each system besides its colour: its size, whether it is filtered out, and its caption."""

from collections import Counter

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Bools, Floats
from navigator.campaign.records import System
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.columns import amount_in, column_of, edition_of, is_by_territory, value_in
from navigator.campaign.style.key import amount_words, amounts_of
from navigator.campaign.style.traveller import profile_of
from navigator.figures import dotted

SIZES = (0.7, 0.9, 1.15, 1.45, 1.8)


def standing(campaign: Campaign, detail: str) -> Floats | None:
    """By slot, from 0 for the least amount to 1 for the greatest; None if the detail is not a number.

    It goes by order rather than by amount, since one population may be a million times the next.
    """

    def place() -> Floats | None:
        column = column_of(campaign, detail)
        if not (amounts := amounts_of(Counter(column.values()))):
            return None
        distinct = sorted(set(amounts.values()))
        shares = {amount: place / max(len(distinct) - 1, 1) for place, amount in enumerate(distinct)}
        share_of = {value: shares[amount] for value, amount in amounts.items()}
        return campaign.index(Galaxy).by_slot({id: share_of.get(value, 0.0) for id, value in column.items()})

    return campaign.derived(("standing", detail), (), place, edition_of(campaign, detail))


def is_sized(campaign: Campaign) -> bool:
    detail = campaign.settings.style.size_by
    return bool(detail) and standing(campaign, detail) is not None


def sizes(campaign: Campaign) -> Floats:
    """What each system's radius is multiplied by, indexed by its `Galaxy` slot."""
    detail = campaign.settings.style.size_by

    def size() -> Floats:
        if not detail or (shares := standing(campaign, detail)) is None:
            return np.ones(len(campaign.index(Galaxy).ids))
        return np.array(SIZES).take(np.rint(shares * (len(SIZES) - 1)).astype(np.intp))

    return campaign.derived("sizes", (), size, (detail, edition_of(campaign, detail)))


def filtered_out(campaign: Campaign) -> Bools:
    """Whether the system in each `Galaxy` slot is filtered out. Those are drawn faint and go unnamed."""
    filtered = campaign.settings.style.filtered
    details = sorted({detail for detail, _ in filtered})

    def sift() -> Bools:
        ids = campaign.index(Galaxy).ids
        out = np.zeros(len(ids), bool)
        for detail in details:
            values = {value for name, value in filtered if name == detail}
            if column := column_of(campaign, detail):
                out |= np.fromiter((column.get(id, "") in values for id in ids), bool, len(ids))
        return out

    given = filtered, len(campaign.index(Galaxy).ids), [edition_of(campaign, detail) for detail in details]
    return campaign.derived("filtered out", (), sift, given)


def caption_of(campaign: Campaign, system: System) -> str:
    """The line under its name from close by: the details that the GM chose, or else a Traveller world's profile."""
    style = campaign.settings.style
    if "details" in style.layers_off:
        return ""
    if not style.captions:
        profile = profile_of(system) if system.shared or system.details else None
        return profile.uwp if profile else ""
    parts = []
    for detail in style.captions:
        by_territory = is_by_territory(campaign, detail)
        pairs = system.shared + system.details
        value = column_of(campaign, detail).get(system.id, "") if by_territory else value_in(pairs, detail)
        if (amount := amount_in(value)) is not None:  # a bare number would not say what it counts
            value = f"{detail} {amount_words(amount) if abs(amount) >= 1e6 else value}"
        parts.append(value)
    return dotted(*parts)
