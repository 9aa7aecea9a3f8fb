"""A scratch copy of a campaign, in which many small changes add up to one edit."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from navigator.campaign.campaign import Campaign, Edit, SharedIndex, X

T = TypeVar("T")


class Draft(Campaign):
    """It shares the original's tables, indexes and caches until a change touches them, so it costs next to nothing.

    The original must not be edited while the draft is in use.
    """

    def __init__(self, original: Campaign) -> None:
        vars(self).update(vars(original))
        self._original = original
        self.tables = dict(original.tables)
        self._revisions = original._revisions.copy()
        self._indexes = {}
        self._derived = {}
        self._snapshots = []
        self._touched: set[str] = set()
        self._edits: list[Edit] = []

    def as_edit(self, name: str) -> Edit:
        """All the changes so far, as one edit of the original."""
        changes = tuple(change for edit in self._edits for change in edit.changes)
        return Edit(name, ()).then(Edit("", changes))

    def apply(self, edit: Edit) -> None:
        for name in (edit.tables & self.tables.keys()) - self._touched:
            self.set_table(name, self.tables[name].copy())
        self._touched |= edit.touched
        self._edits.append(edit)
        super().apply(edit)

    def index(self, kind: type[X]) -> X:
        if kind in self._indexes or not issubclass(kind, SharedIndex):
            return super().index(kind)
        shared = self._original.index(kind)
        if shared.reads.isdisjoint(self._touched):
            return shared
        # A copy keeps the original's numbering of systems and lanes, which the shared caches rely on.
        own = self._indexes[kind] = shared.copy()
        own.update(self.as_edit(""))
        return own

    def derived(self, name: Hashable, tables: Iterable[str], build: Callable[[], T], given: object = None) -> T:
        tables = tuple(tables)
        if self._touched.isdisjoint(tables):
            return self._original.derived(name, tables, build, given)
        return super().derived(name, tables, build, given)
