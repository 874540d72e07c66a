import colorsys
from dataclasses import asdict

import pytest
from PIL import ImageColor

from companion import design

THEMES = pytest.mark.parametrize("colours", [design.LIGHT, design.DARK], ids=["light", "dark"])


def luminance(colour):
    """As WCAG 2.2 defines it."""
    linear = []
    for channel in ImageColor.getrgb(colour):
        share = channel / 255
        linear.append(share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4)
    red, green, blue = linear
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def weaker_than(least, pairs, colours):
    return [(ink, ground) for ink, ground in pairs if contrast(getattr(colours, ink), getattr(colours, ground)) < least]


def is_amber_or_red(colour):
    hue, saturation, _ = colorsys.rgb_to_hsv(*ImageColor.getrgb(colour))
    return saturation > 0.08 and not 60 < hue * 360 < 340


def test_contrast_is_measured_as_wcag_does():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


@THEMES
def test_text_and_controls_meet_wcag_aa(colours):
    assert weaker_than(4.5, design.TEXT_PAIRS, colours) == []
    assert weaker_than(3, design.CONTROL_PAIRS, colours) == []
    assert [line for line in design.SERIES if contrast(line, colours.panel) < 3] == []


@THEMES
def test_only_doubt_a_revoke_and_a_cards_ink_are_amber_or_red(colours):
    warm = {name for name, colour in asdict(colours).items() if is_amber_or_red(colour)}
    assert {name for name in warm if "doubt" not in name and "revoke" not in name} == {"card_red"}
    assert not any(is_amber_or_red(line) for line in design.SERIES)
