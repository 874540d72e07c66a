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
    edge: str  # of a field, which must stand out more than a line does
    text: str
    quiet: str
    accent: str
    on_accent: str
    tint: str  # under the pointer
    felt: str
    idle: str  # the felt during a pause
    warning: str
    danger: str


LIGHT = Colours(
    window="#f3f1ec", panel="#ffffff", line="#dcd8cf", edge="#a9a79e", text="#1d2321", quiet="#5d6662",
    accent="#1c6b4a", on_accent="#ffffff", tint="#e4efe8", felt="#2a7354", warning="#fbeec6", danger="#b3261e",
    idle="#69726e",
)  # fmt: skip
DARK = Colours(
    window="#151a19", panel="#212927", line="#37423f", edge="#66736e", text="#eef1ee", quiet="#a3aea9",
    accent="#62c79b", on_accent="#0c1a14", tint="#2b3f37", felt="#1d4d39", warning="#4a3d14", danger="#ff8f85",
    idle="#363e3b",
)  # fmt: skip
_current = LIGHT

_SHEET = """
QFrame[role="panel"], QFrame[role="alert"] {{ background: {panel}; border: 1px solid {line}; border-radius: 10px }}
QFrame[role="alert"] {{ border: 3px solid {danger} }}
QFrame[role="warning"] {{ background: {warning}; border-radius: 8px }}
QLabel[role="display"] {{ font-size: 38px; font-weight: 700 }}
QLabel[role="title"] {{ font-size: 25px; font-weight: 700 }}
QLabel[role="heading"] {{ font-size: 17px; font-weight: 700 }}
QLabel[role="large"] {{ font-size: 17px }}
QLabel[role="strong"] {{ font-weight: 700 }}
QLabel[role="danger"] {{ font-size: 25px; font-weight: 700; color: {danger} }}
QLabel[role="quiet"] {{ color: {quiet} }}
QLabel[role="warning"] {{ padding: 7px 10px }}
QLabel[role="toast"] {{ background: {text}; color: {window}; border-radius: 9px; padding: 10px 16px }}
QLabel[role="good"] {{ color: {accent}; font-weight: 700; padding: 7px 0 }}
QPushButton {{ background: {panel}; border: 1px solid {line}; border-radius: 7px; padding: 7px 13px }}
QPushButton:hover {{ border-color: {accent}; background: {tint} }}
QPushButton:focus {{ border: 2px solid {text}; padding: 6px 12px }}
QPushButton:disabled {{ color: {edge}; background: transparent }}
QPushButton[role="main"] {{ font-weight: 700 }}
QPushButton[role="main"], QPushButton:checked {{ background: {accent}; color: {on_accent} }}
QPushButton[role="main"]:disabled {{ background: {line}; color: {quiet} }}
QPushButton[role="key"] {{ padding: 5px; min-width: 18px }}
QPushButton[role="key"]:focus {{ padding: 4px }}
QPushButton[role="gold"] {{ background: #f2b632; color: #1d2321; border: 0; padding: 12px 26px;
    font-size: 17px; font-weight: 700 }}
QPushButton[role="game"] {{ padding: 12px 6px; font-weight: 700 }}
QPushButton[role="chip"] {{ padding: 4px 11px; border-radius: 12px }}
QPushButton::menu-indicator {{ width: 0 }}
QLineEdit, QComboBox {{ background: {panel}; border: 1px solid {edge}; border-radius: 7px; padding: 6px 8px }}
QLineEdit:focus, QComboBox:focus {{ border: 2px solid {accent}; padding: 5px 7px }}
QLineEdit:disabled, QComboBox:disabled {{ border-color: {line}; background: transparent }}
QComboBox::drop-down {{ border: 0; width: 24px }}
QCheckBox::indicator {{ width: 18px; height: 18px; border: 1px solid {edge}; border-radius: 5px; background: {panel} }}
QCheckBox::indicator:checked {{ background: {accent}; border-color: {accent} }}
QMenuBar {{ background: {window} }}
QMenuBar::item {{ padding: 4px 9px; border-radius: 5px }}
QMenuBar::item:selected {{ background: {tint}; color: {text} }}
QMenu {{ background: {panel}; border: 1px solid {edge}; padding: 5px }}
QMenu::item {{ padding: 5px 24px 5px 10px; border-radius: 5px }}
QMenu::item:selected {{ background: {tint}; color: {text} }}
QMenu::item:disabled {{ color: {quiet} }}
QMenu::separator {{ height: 1px; background: {line}; margin: 4px 8px }}
QToolTip {{ background: {panel}; color: {text}; border: 1px solid {edge}; padding: 4px }}
QTableWidget, QListWidget, QTextBrowser {{ background: {panel}; border: 1px solid {line};
    border-radius: 10px; padding: 4px }}
QHeaderView::section {{ background: {panel}; border: 0; border-bottom: 1px solid {edge};
    padding: 5px; font-weight: 700 }}
QScrollArea {{ border: 0; background: transparent }}
QScrollBar:vertical {{ background: transparent; width: 10px; margin-left: 3px }}
QScrollBar::handle:vertical {{ background: {edge}; border-radius: 3px; min-height: 28px }}
QScrollBar::add-line, QScrollBar::sub-line, QScrollBar::add-page, QScrollBar::sub-page {{ height: 0; background: none }}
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
        "accent": (role.Highlight, role.Accent, role.Link),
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
