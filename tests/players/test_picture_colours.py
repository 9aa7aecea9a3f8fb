"""An older campaign's picture may still have a colour profile, which goes with the rest of its metadata."""

import io

import pytest
from PIL import Image
from PySide6.QtGui import QColorSpace

from navigator.players.pictures import bare


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_its_colours_are_converted_before_the_profile_is_dropped(kind):
    """Half of full light, which a linear profile stores as 128, is 188 in sRGB."""
    linear = bytes(QColorSpace(QColorSpace.NamedColorSpace.SRgbLinear).iccProfile().data())
    Image.new("RGB", (8, 8), (128, 128, 128)).save(stored := io.BytesIO(), kind, icc_profile=linear)
    given = Image.open(io.BytesIO(bare(stored.getvalue())))
    assert "icc_profile" not in given.info
    assert given.getpixel((4, 4)) == pytest.approx((188, 188, 188), abs=2)
