"""Edits that change neither a route nor the map, so that nothing need be planned or painted again for them."""

from navigator.campaign.campaign import Edit


def is_only_notes(edit: Edit) -> bool:
    """Whether all that it changes is the GM's notes on records that were there before and still are."""
    return all(field.endswith(".notes") for field in edit.touched - edit.tables)
