import pytest

from navigator.render.draw.theme import THEMES, legible, theme


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in bytes.fromhex(colour[1:])]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("name", THEMES)
def test_text_can_be_read_on_the_map_whatever_a_faction_s_colour(name):
    colours = theme(name)
    for role in ("text", "muted", "accent", "good", "warning", "danger", "secret"):
        assert contrast(getattr(colours, role), colours.space) >= 4.5
    for faction in ("#000000", "#ffffff", "#0000ff", "#ffff00", "#00ff00", colours.space):
        assert contrast(legible(colours, faction), colours.space) >= 4
