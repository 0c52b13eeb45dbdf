"""Shades of any colour that are readable as text, by WCAG's measure of contrast."""

from colorsys import hls_to_rgb, rgb_to_hls

_STEPS = 100


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def readable_shade(colour: str, *, on: str, at_least: float) -> str:
    """The colour itself, or the nearest darker or lighter one with that much contrast."""
    hue, lightness, saturation = rgb_to_hls(*_channels(colour))
    farthest = 0 if _luminance(on) > 0.5 else 1
    for step in range(_STEPS + 1):
        channels = hls_to_rgb(hue, lightness + (farthest - lightness) * step / _STEPS, saturation)
        shade = "#" + bytes(round(255 * channel) for channel in channels).hex()
        if contrast(shade, on) >= at_least:
            break
    return shade


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour.removeprefix("#"))]


def _luminance(colour: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
