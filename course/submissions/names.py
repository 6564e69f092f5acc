"""Compare students' names and numbers, as people write them in tables and in the names of files."""

from __future__ import annotations

import re
import unicodedata
from typing import Iterable

SEPARATORS = re.compile(r"[-_+,.()\s]+")
LONG_NUMBER = re.compile(r"\d{5,}")
CHINESE = re.compile("[\u3400-\u9fff]")
COUNT = r"(?:\d{1,2}(?!\d)|[一二三四五六七八九十]{1,2})"
ABOUT_THE_WORK = re.compile(  # words that do not say whose it is, with the number of "Week 2"
    rf"""(?<![a-z])(?:week|class|group|team|section|lab|hw|homework|assignment|project|task|part
        |tetris|game|code|main|mine|work|report|final|late|new|old|copy|version|v(?=\d)|python)
        (?![a-z])(?:[-_ ]?{COUNT})?
    |(?:大?作业|实验|俄罗斯方块)(?:[-_ ]?{COUNT})?|第{COUNT}[周次组]|(?<!\d)(?:\d{{1,4}}|{COUNT})班
    |报告|源?代码|程序|游戏|最终版?|修改版?|补交|副本""",
    re.IGNORECASE | re.VERBOSE,
)


def normalize(words: str) -> str:
    """Return only the letters and digits of a text, in lower case and without accents.

    >>> normalize("Ｚoë  O'Neil"), normalize("张　三")
    ('zoeoneil', '张三')
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", words).casefold()))


def own_words(name: str) -> str:
    """Return the words of a file's name that may say whose it is.

    >>> own_words("Week 2_Ann-Lee (final)"), own_words("第五周作业20260001周杰"), own_words("二班")
    ('Ann Lee', '20260001周杰', '')
    """
    return SEPARATORS.sub(" ", ABOUT_THE_WORK.sub(" ", name)).strip()


def number_key(number: str) -> str:
    return normalize(number).lstrip("0")  # Excel drops leading zeros


def is_long(number: str) -> bool:
    """Return whether a number is too long to be a week, a year or a place in a list."""
    return len(number) > 4


def is_same_name(one: str, other: str) -> bool:
    """Return whether two names agree. One may be empty, or have more words, or another order.

    >>> [is_same_name("Ann Lee", each) for each in ("Lee, Ann", "leeann", "Ann", "AnnLee02", "")]
    [True, True, True, True, True]
    >>> [is_same_name(*each) for each in [("Ann", "Hannah"), ("王明", "王明华")]]
    [False, False]
    """
    parts = [SEPARATORS.split(LONG_NUMBER.sub(" ", name)) for name in (one, other)]
    words = [list(filter(None, map(normalize, each))) for each in parts]
    few, many = sorted(words, key=lambda each: len("".join(each)))
    short, long = "".join(few), "".join(many)
    if len(short) == len(long):
        return short in long + long or sorted(few) == sorted(many)
    is_distinct = len(few) > 1 or not short.isascii()  # enough to be found among other letters
    return set(few) <= set(many) or (is_distinct and short in long and len(long) > len(short) + 1)


def is_other_script(one: str, other: str) -> bool:
    """Return whether only one of two names is in Chinese. The other may be its pinyin."""
    return bool(CHINESE.search(one)) != bool(CHINESE.search(other))


def shared_start(names: Iterable[str], separator: str) -> str:
    """Return what all the names begin with, up to the last separator in that.

    >>> shared_start(["hw_5_ann", "hw_5_amy"], "_"), shared_start(["a/b.py"], "/")
    ('hw_5', 'a')
    """
    start = ""
    for letters in zip(*names):
        if len(set(letters)) > 1:
            break
        start += letters[0]
    return start.rpartition(separator)[0]
