"""Pictures, to and from the bytes of their files."""

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QImage, QImageReader

from navigator.files.limits import MAX_PICTURE_PIXELS, MEGABYTE

_JPEG_QUALITY = 88


def decoded(data: bytes) -> QImage:
    """Null if it cannot be read. Qt's own limit is lower than ours."""
    QImageReader.setAllocationLimit(MAX_PICTURE_PIXELS * 8 // MEGABYTE)
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)  # a photograph says in its EXIF which way up it goes
    return reader.read()


def encoded(image: QImage, *, lossy: bool) -> bytes:
    """As a JPEG if it may be `lossy`, and otherwise as a PNG. None of its metadata is written."""
    bare = QImage(image.constBits(), image.width(), image.height(), image.bytesPerLine(), image.format())
    bare.setColorTable(image.colorTable())
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    bare.save(buffer, "JPEG" if lossy else "PNG", _JPEG_QUALITY if lossy else -1)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def is_opaque(image: QImage) -> bool:
    """The image must be in the format ARGB32."""
    alphas = bytes(image.constBits())[3::4]
    return alphas.count(255) == len(alphas)
