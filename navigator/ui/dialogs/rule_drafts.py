"""What was typed in the rule editor and not put into use. It is kept outside the campaign, until the next time."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from navigator.document.home import home
from navigator.files.saving import store, stored


class RuleDraft(msgspec.Struct, frozen=True):
    values: dict[str, Any]  # as the editor holds them, mistakes and all
    revises: bool  # it is a change to the campaign's rule, and not another to take its place


def keep_draft(campaign_id: str, draft: RuleDraft) -> None:
    """Raises `NavigatorError` if it cannot be written."""
    store(_path(campaign_id), draft)


def kept_draft(campaign_id: str) -> RuleDraft | None:
    return stored(_path(campaign_id), RuleDraft)


def drop_draft(campaign_id: str) -> None:
    with suppress(OSError):
        _path(campaign_id).unlink()


def _path(campaign_id: str) -> Path:
    """An id comes from a file and may hold anything, so it is never used as a name."""
    return home() / "rule-drafts" / f"{hashlib.sha256(campaign_id.encode()).hexdigest()[:24]}.json"
