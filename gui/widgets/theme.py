"""The light and dark looks."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

THEMES = ("system", "light", "dark")
# One for each player, told apart with the common kinds of colour blindness too.
SERIES = ("#2f8fd8", "#e69f00", "#1aa87e", "#cc79a7", "#e0602a", "#8f80e0", "#8a9499")


@dataclass(frozen=True)
class Colours:
    window: str
    panel: str
    line: str
    text: str
    quiet: str
    accent: str
    on_accent: str
    felt: str
    warning: str
    danger: str


LIGHT = Colours(
    "#f3f1ec", "#ffffff", "#d5d1c7", "#1d2321", "#5d6662", "#1c6b4a", "#ffffff", "#2a7354", "#fbeec6", "#b3261e"
)
DARK = Colours(
    "#151a19", "#212927", "#3a4542", "#eef1ee", "#a3aea9", "#62c79b", "#0c1a14", "#1d4d39", "#4a3d14", "#ff8f85"
)
_current = LIGHT

_SHEET = """
QFrame[role="panel"], QFrame[role="alert"] {{ background: {panel}; border: 1px solid {line}; border-radius: 10px }}
QFrame[role="alert"] {{ border: 3px solid {danger} }}
QLabel[role="title"] {{ font-size: 28px; font-weight: 700 }}
QLabel[role="heading"] {{ font-size: 18px; font-weight: 700 }}
QLabel[role="large"] {{ font-size: 18px }}
QLabel[role="danger"] {{ font-size: 28px; font-weight: 700; color: {danger} }}
QLabel[role="quiet"] {{ color: {quiet} }}
QLabel[role="warning"] {{ background: {warning}; border-radius: 8px; padding: 7px 10px }}
QLabel[role="good"] {{ color: {accent}; font-weight: 700; padding: 7px 0 }}
QPushButton {{ background: {panel}; border: 1px solid {line}; border-radius: 7px; padding: 7px 13px }}
QPushButton:hover, QPushButton:checked {{ border-color: {accent} }}
QPushButton:focus {{ border: 2px solid {text}; padding: 6px 12px }}
QPushButton:disabled {{ color: {line} }}
QPushButton[role="main"], QPushButton:checked {{ background: {accent}; color: {on_accent}; font-weight: 700 }}
QPushButton[role="main"]:disabled {{ background: {line}; color: {quiet} }}
QPushButton[role="key"] {{ padding: 6px 2px }}
QLineEdit, QSpinBox, QComboBox {{ min-height: 28px }}
QTableWidget, QListWidget {{ border: 1px solid {line}; border-radius: 6px }}
QHeaderView::section {{ background: {panel}; border: 0; border-bottom: 1px solid {line};
    padding: 5px; font-weight: 700 }}
QScrollArea {{ border: 0 }}
"""


def colour(name: str) -> QColor:
    return QColor(getattr(_current, name))


def apply(theme: str) -> None:
    global _current
    system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    wanted = DARK if theme == "dark" or (theme == "system" and system_dark) else LIGHT
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if app.styleSheet() and wanted is _current:
        return
    _current, role = wanted, QPalette.ColorRole
    palette = QPalette(colour("panel"), colour("window"))
    for name, roles in {
        "panel": (role.Base, role.Button, role.ToolTipBase),
        "window": (role.AlternateBase,),
        "text": (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
        "quiet": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Accent),
        "on_accent": (role.HighlightedText,),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
            if name == "text":
                palette.setColor(QPalette.ColorGroup.Disabled, each, colour("quiet"))
    app.setStyle("Fusion")
    font = app.font()
    font.setPixelSize(14)
    app.setFont(font)
    app.setPalette(palette)
    app.setStyleSheet(_SHEET.format(**vars(wanted)))
