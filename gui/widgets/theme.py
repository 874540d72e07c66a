"""The light and dark looks, made from the colours and sizes that the window shares with the phones."""

from dataclasses import asdict

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from companion.design import DARK, LIGHT, SERIES, SIZES, Colours

THEMES = ("system", "light", "dark")
_current = LIGHT

# A widget's look is chosen by its "role" property. Names in braces are those of `Colours` and `Sizes`.
_STYLE_SHEET = """
QFrame[role="panel"] {{ background: {panel}; border: 1px solid {line}; border-radius: {panel_radius}px }}
QFrame[role="next"] {{ background: {panel}; border: 2px solid {accent}; border-radius: {panel_radius}px }}
QFrame[role="question"] {{ background: {doubt_tint}; border: 2px solid {doubt_edge}; border-radius: {panel_radius}px }}
QFrame[role="alert"] {{ background: {revoke_tint}; border: 2px solid {revoke}; border-radius: {panel_radius}px }}
QFrame[role="rule"] {{ background: {edge}; min-height: 1px; max-height: 1px }}
QFrame[role="banner"] {{ background: {tint}; border-bottom: 2px solid {text} }}

QLabel[role="display"] {{ font-size: {text_total}px; font-weight: 700 }}
QLabel[role="title"] {{ font-size: {text_title}px; font-weight: 700 }}
QLabel[role="heading"] {{ font-size: {text_heading}px; font-weight: 700 }}
QLabel[role="large"] {{ font-size: {text_heading}px }}
QLabel[role="strong"] {{ font-weight: 700 }}
QLabel[role="quiet"] {{ color: {quiet} }}
QLabel[role="small"] {{ color: {quiet}; font-size: {text_small}px }}
QLabel[role="revoke"] {{ font-size: {text_title}px; font-weight: 700; color: {revoke} }}
QLabel[role="revoke-sign"], QLabel[role="doubt-sign"] {{ font-size: 22px; font-weight: 700; border-radius: 16px;
    min-width: 32px; max-width: 32px; min-height: 32px; max-height: 32px; qproperty-alignment: AlignCenter }}
QLabel[role="revoke-sign"] {{ background: {revoke}; color: {on_revoke} }}
QLabel[role="doubt-sign"] {{ background: {doubt}; color: {on_doubt} }}
QLabel[role="warning"] {{ background: {tint}; border-left: 4px solid {text}; padding: 6px 8px }}
QLabel[role="doubt"] {{ background: {doubt_tint}; border-left: 4px solid {doubt_edge}; padding: 6px 8px }}
QLabel[role="ready"] {{ color: {accent}; font-weight: 700 }}
QLabel[role="toast"] {{ background: {text}; color: {window}; border-radius: {radius}px; padding: 10px 16px }}

QPushButton {{ background: {panel}; border: 1px solid {edge}; border-radius: {radius}px }}
QPushButton:hover {{ border-color: {accent}; background: {tint} }}
QPushButton:disabled {{ border-color: {line}; background: transparent }}
QPushButton[role="main"], QPushButton:checked {{ background: {accent}; border-color: {accent} }}
QPushButton[role="main"], QPushButton[role="choice"] {{ font-weight: 700 }}
QPushButton[role="main"]:disabled {{ background: {line}; border-color: {line} }}
QPushButton[role="sentence"] {{ background: {window}; border-color: {line} }}
QPushButton[role="sentence"]:hover, QPushButton[role="unusual"] {{ background: {tint}; border-color: {accent} }}
QPushButton:focus {{ border: 3px solid {text} }}
QPushButton::menu-indicator {{ width: 0 }}

QLineEdit, QComboBox {{ background: {panel}; border: 1px solid {edge}; border-radius: {radius}px; padding: 0 8px;
    min-height: {inside_target}px }}
QLineEdit:focus, QComboBox:focus {{ border-color: {text}; background: {tint} }}
QLineEdit:disabled, QComboBox:disabled {{ border-color: {line}; background: transparent }}
QComboBox {{ combobox-popup: 0; padding-right: 28px }}
QComboBox::drop-down {{ border: 0; width: 0 }}
QComboBox QAbstractItemView {{ background: {panel}; border: 1px solid {edge}; outline: 0 }}
QComboBox QAbstractItemView::item, QListWidget::item {{ min-height: {target}px; padding: 0 6px; color: {text} }}
QComboBox QAbstractItemView::item:selected, QListWidget::item:selected {{ background: {accent}; color: {on_accent} }}
QCheckBox {{ min-height: {target}px; spacing: 8px }}
QCheckBox::indicator {{ width: 22px; height: 22px; border: 1px solid {edge}; border-radius: 6px; background: {panel} }}
QCheckBox::indicator:checked {{ background: {accent}; border-color: {accent} }}
QCheckBox::indicator:focus {{ width: 18px; height: 18px; border: 3px solid {text} }}

QMenuBar {{ background: {window}; font-size: 14px }}
QMenuBar::item {{ padding: 4px 9px; border-radius: 5px }}
QMenuBar::item:selected {{ background: {tint}; color: {text} }}
QMenu {{ background: {panel}; border: 1px solid {edge}; padding: 5px }}
QMenu::item {{ padding: 0 24px 0 12px; min-height: {target}px; border-radius: 6px }}
QMenu::item:selected {{ background: {tint}; color: {text} }}
QMenu::item:disabled {{ color: {edge} }}
QMenu::separator {{ height: 1px; background: {line}; margin: 4px 8px }}
QToolTip {{ background: {panel}; color: {text}; border: 1px solid {edge}; padding: 4px }}

QTableWidget, QListWidget, QTextBrowser {{ background: {panel}; border: 1px solid {line};
    border-radius: {radius}px; padding: 4px }}
QTableWidget:focus, QListWidget:focus, QTextBrowser:focus {{ border-color: {text} }}
QTableView[role="sheet"] {{ background: transparent; border: 0; padding: 0; outline: 0 }}
QHeaderView::section {{ background: {panel}; border: 0; border-bottom: 1px solid {edge};
    padding: 8px 5px; font-weight: 700 }}
QScrollArea {{ border: 0; background: transparent }}
QScrollBar {{ background: transparent }}
QScrollBar:vertical {{ width: 10px; margin-left: 3px }}
QScrollBar:horizontal {{ height: 10px; margin-top: 3px }}
QScrollBar::handle {{ background: {edge}; border-radius: 3px; min-height: 7px; min-width: 7px }}
QScrollBar::handle:vertical {{ min-height: 28px }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; width: 0 }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none }}
"""

# For a part of a large window, which is read from further away.
LARGE_TYPE = """
QLabel, QPushButton, QLineEdit, QComboBox, QCheckBox { font-size: 22px }
QLabel[role="small"] { font-size: 17px }
QLabel[role="heading"] { font-size: 26px }
QLabel[role="revoke"] { font-size: 34px }
"""


def colours() -> Colours:
    """The colours of the theme in use."""
    return _current


def colour(name: str) -> QColor:
    """One colour of the theme in use, by its name in `Colours`."""
    return QColor(getattr(_current, name))


def side_colour(side: int) -> QColor:
    """The colour that marks one side on its tile, on the sheet and in the chart."""
    return QColor(SERIES[side % len(SERIES)])


def apply(theme: str) -> None:
    """Give the whole application one of THEMES."""
    global _current
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    wanted = DARK if _is_dark(theme) else LIGHT
    if app.styleSheet() and wanted is _current:
        return
    _current = wanted
    app.setStyle("Fusion")
    font = app.font()
    font.setPixelSize(SIZES.text_body)
    app.setFont(font)
    app.setPalette(_palette())
    borders = 2
    app.setStyleSheet(_STYLE_SHEET.format(**asdict(wanted), **asdict(SIZES), inside_target=SIZES.target - borders))


def _is_dark(theme: str) -> bool:
    if theme == "system":
        return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return theme == "dark"


def _palette() -> QPalette:
    role = QPalette.ColorRole
    text_roles = (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)
    roles_by_colour = {
        "panel": (role.Base, role.Button, role.ToolTipBase),
        "window": (role.AlternateBase,),
        "text": text_roles,
        "quiet": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Accent, role.Link),
        "on_accent": (role.HighlightedText,),
    }
    palette = QPalette(colour("panel"), colour("window"))
    for name, roles in roles_by_colour.items():
        for each in roles:
            palette.setColor(each, colour(name))
    for each in text_roles:
        palette.setColor(QPalette.ColorGroup.Disabled, each, colour("quiet"))
    return palette
