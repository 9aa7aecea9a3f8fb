"""A picture on its way to the players, without the comments, layers and camera data that its file may carry."""

import io
import re
from contextlib import suppress
from functools import lru_cache

_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG = b"\xff\xd8"
# These are the chunks that say what colour each pixel is.
_PNG_KEPT = {b"IHDR", b"PLTE", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"pHYs", b"IDAT", b"IEND"}
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd8\xff]")
_JPEG_END = 0xD9
_JPEG_SCAN = 0xDA
_JPEG_NOTES = {*range(0xE0, 0xF0), 0xFE}
# The headers that say how colours are coded, each with the length that it has when it carries nothing else.
_JPEG_HEADERS = {(0xE0, 16), (0xEE, 14)}
_ORIENTATION = 0x0112


@lru_cache(maxsize=64)
def bare(data: bytes) -> bytes:
    """A PNG or JPEG is cut down without being decoded, since a large one would take seconds to write again.

    A picture that cannot be read comes back empty, as there is no telling what it holds.
    """
    if data.startswith(_PNG) and not _needs_metadata(data):
        kept = _bare_png(data)
    elif data.startswith(_JPEG) and not _needs_metadata(data):
        kept = _bare_jpeg(data)
    else:
        kept = _redrawn(data)
    return data if kept == data else kept  # so that the cache holds no second copy


def _bare_png(data: bytes) -> bytes:
    kept = [_PNG]
    start = len(_PNG)
    while start < len(data):
        kind = data[start + 4 : start + 8]
        end = start + 12 + int.from_bytes(data[start : start + 4])
        if kind in _PNG_KEPT:
            kept.append(data[start:end])
        start = len(data) if kind == b"IEND" else end
    return b"".join(kept)


def _bare_jpeg(data: bytes) -> bytes:
    kept = [_JPEG]
    marker = _JPEG_MARKER.search(data, len(_JPEG))
    while marker and (kind := marker[0][1]) != _JPEG_END:
        length = int.from_bytes(data[marker.end() : marker.end() + 2])
        end = marker.end() + length
        following = _JPEG_MARKER.search(data, end)
        if kind == _JPEG_SCAN:  # the pixels follow its header, as far as the next marker
            end = following.start() if following else len(data)
        if kind not in _JPEG_NOTES or (kind, length) in _JPEG_HEADERS:
            kept.append(data[marker.start() : end])
        marker = following
    return b"".join([*kept, bytes([0xFF, _JPEG_END])])


def _needs_metadata(data: bytes) -> bool:
    """Whether a picture needs its metadata to be shown the right way up, or in the right colours."""
    if not any(mark in data for mark in (b"Exif\0", b"iCCP", b"ICC_PROFILE")):
        return False
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(data))
        turned = image.format == "JPEG" and image.getexif().get(_ORIENTATION, 1) != 1
        return bool(turned or image.info.get("icc_profile"))
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def _redrawn(data: bytes) -> bytes:
    from PIL import Image, ImageCms, ImageOps

    try:
        upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
        assert upright
        pixels = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    except (OSError, ValueError, Image.DecompressionBombError):
        return b""
    if profile := upright.info.get("icc_profile"):
        with suppress(OSError, ImageCms.PyCMSError):  # a damaged profile, or one for other colours than RGB
            ImageCms.profileToProfile(pixels, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    pixels.info.clear()
    written = io.BytesIO()
    pixels.save(written, "JPEG" if data.startswith(_JPEG) else "PNG", quality=90)
    return written.getvalue()
