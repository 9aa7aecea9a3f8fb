"""Taking in a picture. It is written afresh, so that none of its metadata comes with it."""

import hashlib
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QMimeData, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader

from navigator.campaign.portraits import unused_pictures
from navigator.campaign.records import Picture, Record
from navigator.campaign.space.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.files.limits import check_picture
from navigator.files.saving import read
from navigator.play.session import Session
from navigator.render.draw.images import decoded, encoded, is_opaque

LONGEST_SIDE = 1200
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif")


def picture_from(source: Path | QImage) -> Picture:
    """For a thing's card."""
    if isinstance(source, Path):
        check_picture(source.stat().st_size if source.is_file() else 0)
    image = _opened(read(source)) if isinstance(source, Path) else source
    check_picture(0, image.width() * image.height())
    if image.isNull():
        raise NavigatorError("That is not a picture that can be read. Use PNG or JPEG.")
    if max(image.width(), image.height()) > LONGEST_SIDE:
        image = image.scaled(
            LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
    image = image.convertToFormat(QImage.Format.Format_ARGB32)
    return bare_picture(image, lossy=is_opaque(image))


def _opened(data: bytes) -> QImage:
    """Its size is read first, so that one with too many pixels is refused before any is decoded."""
    buffer = QBuffer()
    buffer.setData(data)
    size = QImageReader(buffer).size()
    check_picture(len(data), size.width() * size.height())
    return decoded(data)


def bare_picture(image: QImage, *, lossy: bool) -> Picture:
    """Its pixels, and nothing else. Its colour profile goes too, so its colours are first brought to the usual one."""
    usual = QColorSpace(QColorSpace.NamedColorSpace.SRgb)
    if image.colorSpace().isValid() and image.colorSpace() != usual:
        converted = image.convertedToColorSpace(usual)
        image = image if converted.isNull() else converted
    data = encoded(image, lossy=lossy)
    check_picture(len(data))
    return Picture(id=hashlib.sha256(data).hexdigest()[:32], data=data)


def picture_in(data: QMimeData | None) -> Path | QImage | None:
    """What was dropped or copied, if it is one."""
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
    if paths and paths[0].suffix.lower() in SUFFIXES:
        return paths[0]
    return QImage(data.imageData()) if data and data.hasImage() and not data.hasText() else None


def give_picture(session: Session, record: Record, source: Path | QImage | None) -> None:
    """With None, take it away."""
    campaign = session.campaign
    with session.saying_refusals():
        new = [picture_from(source)] if source is not None else []
        old = [one for one in unused_pictures(campaign, [record]) if one not in new]
        pictured = replace(record, portrait=new[0].id if new else "")
        session.apply(campaign.edit(f"Change {title_of(record)}: picture", [*new, pictured], old))
