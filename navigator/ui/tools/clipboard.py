"""Copy, paste and duplicate, within a campaign or between two."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from navigator.campaign.campaign import Campaign
from navigator.campaign.copies import packed, unpacked, with_contents
from navigator.campaign.fields import Point
from navigator.campaign.records import Backdrop, Lane, Picture, Place, Record, System, Terrain
from navigator.campaign.references import mended
from navigator.campaign.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.ui.session import Session
from navigator.ui.tools.arranging import anchor_of, moved

MIME = "application/x-starmap-records"


def copy(session: Session) -> None:
    data = QMimeData()
    data.setData(MIME, packed(with_contents(session.campaign, session.selected)))
    data.setText("\n".join(map(title_of, session.selected)))
    QGuiApplication.clipboard().setMimeData(data)


def copied() -> bytes:
    data = QGuiApplication.clipboard().mimeData()
    return bytes(data.data(MIME).data()) if data else b""


def duplicate(session: Session, nudge: float) -> None:
    paste(session, packed(with_contents(session.campaign, session.selected)), None, nudge, "Duplicate")


def paste(session: Session, data: bytes, at: Point | None, nudge: float, name: str = "Paste") -> None:
    """With the first thing at `at`, or else a little aside of where it was."""
    campaign, sheet = session.campaign, session.sheet
    records = {record.id: record for record in unpacked(data)}
    # What was copied for its own sake, not as part of something else.
    tops = [one for one in records.values() if not _is_part(one, records)]
    for top in tops:
        if isinstance(top, Place | Terrain | Backdrop) and top.system:
            if not sheet.system:
                raise NavigatorError("Open a system to paste that into.")
            parts = [one for one in records.values() if one is top or getattr(one, "parent", "") == top.id]
            records |= {one.id: _rehomed(campaign, one, sheet.system, records) for one in parts}
    scratch = Campaign(campaign.settings, [*records.values(), *filter(None, [campaign.systems.get(sheet.system)])])
    anchor = next(filter(None, (anchor_of(scratch, sheet, records[top.id]) for top in tops)), None)
    by = (at[0] - anchor[0], at[1] - anchor[1]) if at and anchor else (nudge, nudge)
    for top in tops:
        record: Any = records[top.id]
        record = (
            record
            if hasattr(record, "location") or getattr(record, "in_roche", False)
            else moved(scratch, sheet, record, by)
        )
        records[top.id] = replace(record, name=f"{record.name} copy"[:500]) if getattr(record, "name", "") else record

    def present(id: str) -> bool:
        return id in records or campaign.get(id) is not None

    kept = [one for record in records.values() if (one := mended(scratch, record, present, session.rulebook.schemas))]
    if session.put(name, *kept):
        session.select(top.id for top in tops if campaign.get(top.id))


def _is_part(record: Record, records: dict[str, Record]) -> bool:
    owners = (getattr(record, "system", ""), getattr(record, "parent", ""))
    return isinstance(record, Lane | Picture) or (
        not isinstance(record, System) and any(id in records for id in owners)
    )


def _rehomed(campaign: Campaign, record: Any, system: str, records: dict[str, Record]) -> Record:
    parent = getattr(record, "parent", "")
    if parent and parent not in records and getattr(campaign.places.get(parent), "system", "") != system:
        raise NavigatorError(f"{title_of(record)} circles a planet in another system. Copy the planet with it.")
    return replace(record, system=system)  # type: ignore[no-any-return]
