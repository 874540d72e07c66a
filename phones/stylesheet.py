"""Writes companion/design.py as the pages' CSS variables: `on_accent` is `--on-accent`."""

from dataclasses import asdict

from companion import design

PIXELS_IN_A_REM = 16  # in rems, text follows the size that the phone's owner chose


def _declarations(values: dict[str, str]) -> str:
    return " ".join(f"--{name.replace('_', '-')}: {value};" for name, value in values.items())


def _length(name: str, pixels: int) -> str:
    if name.startswith("text_"):
        return f"{pixels / PIXELS_IN_A_REM}rem"
    return f"{pixels}px"


def variables() -> str:
    """The theme follows the phone's, unless the root element's `data-theme` names one."""
    sizes = _declarations({name: _length(name, pixels) for name, pixels in asdict(design.SIZES).items()})
    signs = _declarations({"doubt_sign": f'"{design.DOUBT_SIGN}"', "revoke_sign": f'"{design.REVOKE_SIGN}"'})
    light = _declarations(asdict(design.LIGHT)) + " color-scheme: light;"
    dark = _declarations(asdict(design.DARK)) + " color-scheme: dark;"
    return f"""\
:root {{ {sizes} {signs} {light} }}
:root[data-theme="dark"] {{ {dark} }}
@media (prefers-color-scheme: dark) {{ :root:not([data-theme="light"]) {{ {dark} }} }}
"""
