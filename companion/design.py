"""The colours, sizes and spacings of both screens. The window's theme reads them, and so does the phones' server.

Amber means doubt and red a revoke, and they mean nothing else: whose turn it is, an error, a lost connection and a
button that ends a game all do without them. A screen shows each with its sign too. The only other red is a card's ink.
"""

from dataclasses import dataclass

DOUBT_SIGN = "?"
REVOKE_SIGN = "!"


@dataclass(frozen=True)
class Colours:
    """One theme. A colour named `on_x` is for what is written on `x`. TEXT_PAIRS and CONTROL_PAIRS list the rest."""

    window: str  # behind everything
    panel: str  # a tile, a button, the sheet
    tint: str  # a panel that is marked, or under the pointer
    line: str  # between rows; it is too faint to be the only edge of a control
    edge: str  # of a button or a field
    text: str
    quiet: str  # text that matters less
    accent: str  # the main button, what is chosen, and whose turn it is
    on_accent: str
    felt: str  # the drawn table
    idle: str  # the drawn table during a pause
    on_felt: str
    doubt: str  # the ground of the doubt's sign, and the outline of a doubted card on the felt
    on_doubt: str
    doubt_tint: str  # the ground of a question or of a figure that is not sure
    doubt_edge: str  # the outline of a question
    revoke: str  # the ground of the revoke's sign, and its heading and outline
    on_revoke: str
    revoke_tint: str  # the ground of a revoke's panel or cell
    card: str = "#ffffff"
    card_black: str = "#16181a"
    card_red: str = "#c0261e"
    card_back: str = "#31568c"


LIGHT = Colours(
    window="#f4f2ed",
    panel="#ffffff",
    tint="#e0efe6",
    line="#dcd8cf",
    edge="#7b837e",
    text="#1a211e",
    quiet="#545d59",
    accent="#17654a",
    on_accent="#ffffff",
    felt="#1f6247",
    idle="#565f5b",
    on_felt="#ffffff",
    doubt="#ffc233",
    on_doubt="#1a211e",
    doubt_tint="#fff1c9",
    doubt_edge="#9a6700",
    revoke="#b3261e",
    on_revoke="#ffffff",
    revoke_tint="#fde9e7",
)
DARK = Colours(
    window="#121716",
    panel="#1e2624",
    tint="#253d34",
    line="#36413e",
    edge="#7f8d87",
    text="#eef1ee",
    quiet="#adb8b3",
    accent="#6bd0a4",
    on_accent="#0c1a14",
    felt="#1a4735",
    idle="#363e3b",
    on_felt="#ffffff",
    doubt="#ffc233",
    on_doubt="#1a211e",
    doubt_tint="#3d3110",
    doubt_edge="#ffc233",
    revoke="#ff9187",
    on_revoke="#2b0906",
    revoke_tint="#40201d",
)

# One line of a chart for each player. None is amber or red, and each stands out from the panel in both themes.
SERIES = ("#2f86d0", "#17966f", "#bb5fa5", "#8474e0", "#7a868c", "#1b93a8", "#748f22")

_GROUNDS = ("window", "panel", "tint", "doubt_tint", "revoke_tint")

# What may be written on what, as (ink, ground). Each pair has a contrast of 4.5 or more, as WCAG AA asks of text.
TEXT_PAIRS = (
    *((ink, ground) for ink in ("text", "quiet", "accent", "revoke") for ground in _GROUNDS),
    ("window", "text"),  # a notice
    ("on_accent", "accent"),
    ("on_felt", "felt"),
    ("on_felt", "idle"),
    ("on_doubt", "doubt"),
    ("on_revoke", "revoke"),
    ("card_black", "card"),
    ("card_red", "card"),
)
# What may outline a control on what. Each pair has a contrast of 3 or more.
CONTROL_PAIRS = (
    *((outline, ground) for outline in ("edge", "accent", "doubt_edge") for ground in _GROUNDS),
    ("doubt", "felt"),
    ("doubt", "idle"),
    ("card", "felt"),
    ("card", "idle"),
)


@dataclass(frozen=True)
class Sizes:
    """Lengths, in pixels before a screen's own scaling."""

    target: int = 44  # the least height and width of anything that is tapped or clicked
    main_target: int = 56  # the height of the one large button
    radius: int = 10  # of a control
    panel_radius: int = 14

    gap_small: int = 4
    gap: int = 8  # between controls
    gap_large: int = 12  # between panels, and inside one
    gap_section: int = 24

    text_small: int = 13
    text_body: int = 16
    text_heading: int = 19
    text_title: int = 24  # whose turn it is
    text_total: int = 40  # read from two metres away


SIZES = Sizes()
