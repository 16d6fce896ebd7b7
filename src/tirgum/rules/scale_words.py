"""Thousands and millions after a figure, in languages whose other number words are not read."""

import re
from decimal import Decimal

from tirgum.rules.quantities import Quantity

# By power of ten. "Billion" and its kin are left out, since languages disagree on their size.
_WORDS = {
    12: "兆|조|万亿|трлн",
    9: "mil millones|mil milh[õo]es|mill?[ij]?ard|mrd|milyar|миллиард|млрд|мільярд|مليار|میلیارد",
    8: "[亿億억]",
    7: "千万|천만|करोड़",
    6: r"mill?[ij]{1,2}o+e?n|mill[oó]n|milh[ãõa]|mio\b|mln|milyon|миллион|млн|мільйон|مليون|"
    "ملايين|میلیون|百万|백만",
    5: "लाख",
    4: "[万萬만]",
    3: r"[千천]|tausend|mil\b|mila\b|mille\b|duizend|tys|tis|bin\b|тыс|тис|ألف|آلاف|الف|هزار|"
    "हज़?ार|ribu|ሺህ",
}
_SCALE = re.compile(
    r"\s?(?:" + "|".join(f"(?P<e{power}>{words})" for power, words in _WORDS.items()) + ")",
    re.IGNORECASE,
)
# In Chinese the 1950s are "the fifties of the 20th century".
_DECADE = re.compile(r"(\d\d?) ?世[纪紀]的? ?(\d0) ?年代")


def with_scales(text: str, figures: list[Quantity]) -> list[Quantity]:
    """Return the figures multiplied out, with 1万5千 as one quantity."""
    quantities: list[Quantity] = []
    last_scale = Decimal(0)
    for figure in figures:
        scale = Decimal(1)
        if quantities and figure.end <= quantities[-1].end:
            continue
        if decade := _DECADE.match(text, figure.start):
            year = 100 * (int(decade[1]) - 1) + int(decade[2])
            figure.values = {year, year - 1900} if decade[1] == "20" else {year}
            figure.end = decade.end()
        elif word := _SCALE.match(text, figure.end):
            scale = Decimal(10) ** int(str(word.lastgroup)[1:])
            # Czech "mil." is a million and Spanish "mil" a thousand.
            either = figure.times(scale**2) if word[0].strip() == "mil" else set()
            figure.values, figure.parts = figure.times(scale) | either, []
            figure.end, figure.scaled = word.end(), True
        whole = quantities[-1] if quantities else None
        if whole and scale < last_scale and not text[whole.end : figure.start].strip():
            whole.values = {a + b for a in whole.numbers for b in figure.numbers}
            whole.end = figure.end
        else:
            quantities.append(figure)
        last_scale = scale
    return quantities
