"""Tell what a workbook's number means. Excel stores 85% as 0.85, and a date as a count of days."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from decimal import Decimal

EXACT_DIGITS = 15  # Excel shows no more digits of a number
SECONDS_A_DAY = 24 * 60 * 60
# A workbook gives these formats only by their numbers. Those from 27 on depend on the country.
BUILT_IN = {
    "General": [0],
    "@": [49],
    "0": [1],
    "0.00": [2],
    "#,##0": [3, 37, 38],
    "#,##0.00": [4, 39, 40],
    "0%": [9, 10, 67, 68],
    "h:mm:ss": [*range(18, 22), *range(32, 36), 45, 46, 47, 55, 56],
    "yyyy-mm-dd": [*range(14, 18), 22, *range(27, 32), 36, *range(50, 55), 57, 58, *range(71, 82)],
}
DECORATION = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^]]*\]')  # words, spacing and colours


def built_in_format(number: int) -> str:
    return next((code for code in BUILT_IN if number in BUILT_IN[code]), "?")


def number_text(number: float, code: str, is_from_1904: bool = False) -> str:
    """Return what a number means in a cell with this format. The format never rounds it.

    >>> number_text(0.855, "0%"), number_text(46244, "m/d"), number_text(7, "000")
    ('85.5%', '2026-08-10', '007')
    """
    signs = DECORATION.sub("", code.lower())
    if re.search("[ymdhs]|aaa", signs):
        return date_text(number, is_from_1904)
    if "%" in signs:
        return digits_of(100 * number) + "%"
    digits = digits_of(number)
    return digits.zfill(len(code)) if re.fullmatch("0+", code) and digits.isdigit() else digits


def digits_of(number: float) -> str:
    """Return a number as Excel shows it when there is room.

    >>> digits_of(24.499999999999996), digits_of(85.0), digits_of(123456789012345678)
    ('24.5', '85', '1.234568E+17')
    """
    if abs(number) >= 10**EXACT_DIGITS:
        return f"{number:E}"
    return format(Decimal(f"{number:.{EXACT_DIGITS}g}"), "f")


def date_text(days: float, is_from_1904: bool) -> str:
    start = datetime(1904, 1, 1) if is_from_1904 else datetime(1899, 12, 30)
    if days < 60 and not is_from_1904:  # Excel believes in 29 February 1900
        start += timedelta(days=1)
    if not 0 <= days < (datetime.max - start).days:
        return "########"  # as Excel shows it
    moment = start + timedelta(seconds=round(days * SECONDS_A_DAY))
    return str(moment.time()) if days < 1 else str(moment).replace(" 00:00:00", "")


def shows_truly(code: str, value: float | str) -> bool:
    """Return whether a cell with this format shows the value as it is.

    >>> [shows_truly(code, 85.5) for code in ("General", "0.0_ ", "0", "0.0%", "m/d")]
    [True, True, False, False, False]
    """
    signs = DECORATION.sub("", code.lower()).split(";")[0].strip()
    if isinstance(value, str) or signs in ("general", "@"):
        return True
    plain = re.fullmatch(r"[#,0]*0(?:\.([#0]+))?", signs)
    return plain is not None and len(digits_of(value).partition(".")[2]) <= len(plain[1] or "")
