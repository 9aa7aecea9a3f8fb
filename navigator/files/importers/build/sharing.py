"""Letting the players read some of the details that came with an import."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from navigator.campaign.records import Thing
from navigator.errors import NavigatorError
from navigator.files.importers.build.draft import Draft
from navigator.files.importers.choices import Choices
from navigator.files.importers.notices import Doubt, quoted
from navigator.files.importers.read.cells import key_of

_PRIVATE = re.compile(r"(?i)\b(secrets?|gm|dm|referee|spoilers?|hidden|private)\b")


def details_of(things: Sequence[Thing]) -> list[str]:
    """Their details' names, in the files' order."""
    return list(Counter(key for thing in things for key, _ in thing.details))


def shared(draft: Draft, things: list[Thing], details: list[str], choices: Choices) -> list[Thing]:
    chosen = set(details) if choices.share_all else {key for name in choices.share for key in _called(name, details)}
    if choices.share_all and (private := next(filter(_PRIVATE.search, details), "")):
        draft.doubts.append(Doubt(f"Players can read {quoted(private)}, which sounds like a secret (--share COLUMN)."))
    if not chosen:
        return things
    return [
        replace(
            thing,
            details=tuple(pair for pair in thing.details if pair[0] not in chosen),
            shared=thing.shared + tuple(pair for pair in thing.details if pair[0] in chosen),
        )
        for thing in things
    ]


def check_shared(names: Sequence[str], details: Sequence[str]) -> None:
    if missing := [name for name in names if not _called(name, details)]:
        have = ", ".join(map(quoted, details[:40])) or "none"
        raise NavigatorError(f"There is no detail {quoted(missing[0])} to share. The import has {have}.")


def _called(name: str, details: Sequence[str]) -> list[str]:
    if name in details:
        return [name]
    return [key for key in details if key_of(key) in (key_of(name), key_of(f"Column {name}"))]
