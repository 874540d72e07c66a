"""Dates as people write them."""

import re
from collections.abc import Collection
from datetime import date

from scorekeeper.errors import InputError, quoted
from scorekeeper.readings import answer

FIRST_YEAR, LAST_YEAR = 1900, 2999
# Spelled out, since `calendar` would give the names of the computer's language.
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_FORMS = [
    re.compile(rf"(?<![\d.]){form}(?!\d)", re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4}|\d\d)",
        r"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/](?P<year>\d{4}|\d\d)",
        rf"{_DAY}[- ](?:of )?{_MONTH},?[- ](?P<year>\d{{4}}|(?<=-)\d\d)",
        rf"\b{_MONTH} {_DAY},? (?P<year>\d{{4}})",
    )
]


def _search(text: str) -> re.Match[str] | None:
    return next((found for form in _FORMS if (found := form.search(text))), None)


def holds_date(text: str) -> bool:
    return _search(text) is not None


def _day_and_month(found: re.Match[str], chosen: Collection[str]) -> tuple[int, int]:
    parts = found.groupdict()
    if "month" in parts:
        month = parts["month"].lower()
        return int(parts["day"]), int(month) if month.isdigit() else _MONTHS.index(month) + 1
    first, second = int(parts["first"]), int(parts["second"])
    if first > 12 or first == second:
        return first, second
    if second > 12:
        return second, first
    if answer(chosen, f"the date {quoted(found[0])} may be either of two", "day-first", "month-first") == "day-first":
        return first, second
    return second, first


def find_date(text: str, chosen: Collection[str] = ()) -> date | None:
    """The date that stands anywhere in a text. `chosen` may say whether the day or the month comes first."""
    found = _search(text)
    if found is None:
        return None
    year = int(found["year"])
    if len(found["year"]) == 2:
        year += 2000 if year < 69 else 1900  # as POSIX has it
    day, month = _day_and_month(found, chosen)
    try:
        return check_date(date(year, month, day))
    except ValueError:
        raise InputError(f"{quoted(found[0])} is no date from {FIRST_YEAR} to {LAST_YEAR}") from None


def check_date(day: date) -> date:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise InputError(f"{day} is no date from {FIRST_YEAR} to {LAST_YEAR}")
    return day


def read_date(text: str) -> date:
    """A date that was typed. One that could be either of two is refused."""
    day_first, month_first = find_date(text, ["day-first"]), find_date(text, ["month-first"])
    if day_first is None:
        raise InputError(f"{quoted(text)} is not a date; write one like 2026-03-14")
    if day_first != month_first:
        raise InputError(f"{quoted(text)} may be either of two dates; write {day_first} or {month_first}")
    return day_first
