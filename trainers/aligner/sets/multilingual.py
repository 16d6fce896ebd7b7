"""People's translations in over a hundred languages, and the ways in which mining spoils them."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from zlib import crc32

from tirgum.dataset_builders.sources import ntrex, paracrawl, tatoeba_laser
from tirgum.trainers.aligner.examples import (
    Example,
    Group,
    marked,
    misaligned,
    reverse,
    right,
    wrong,
)

# Unseen directions are measured on Gujarati and Marathi. Hebrew has sets of its own.
_LEFT_OUT = {"guj", "mar", "heb", "eng"}
_SHORT_ROWS, _NEWS_ROWS, _LANGUAGES_A_BLOCK = 70, 16, 4
_PARALLEL = {"V": 1.0, "F": 0.9, "MT": 0.8, "E": 0.7, "A": 0.0, "L": 0.0}
_MINED_ROWS = 460


def short(random: Random, data_dir: Path | None) -> Iterator[Group]:
    for code in tatoeba_laser.LANGUAGES:
        if code not in _LEFT_OUT:
            yield from _spoilt(tatoeba_laser.pairs(code, "train", data_dir)[:_SHORT_ROWS], random)


def news(random: Random, data_dir: Path | None) -> Iterator[Group]:
    """A few languages share each block of lines, which gives directions without English."""
    codes = [code for code in ntrex.codes(data_dir) if code[:3] not in _LEFT_OUT]
    random.shuffle(codes)
    english = ntrex.lines("eng", data_dir)
    for block, first in enumerate(range(0, len(codes), _LANGUAGES_A_BLOCK)):
        rows = slice(60 * block, 60 * block + _NEWS_ROWS)
        sides = [ntrex.lines(c, data_dir)[rows] for c in codes[first : first + _LANGUAGES_A_BLOCK]]
        for number, side in enumerate(sides):
            yield from _spoilt(list(zip(english[rows], side, strict=True)), random)
            yield from _near_misses(list(zip(sides[number - 1], side, strict=True)))


def mined(random: Random, data_dir: Path | None) -> Iterator[Group]:
    for language in paracrawl.LANGUAGES:
        # A third of the tuning half is kept for setting thresholds.
        rows = [
            row
            for row in paracrawl.pairs(language, "tune", data_dir)
            if row.label in _PARALLEL and crc32(row.source.encode()) % 3
        ]
        rows.sort(key=lambda row: row.label not in ("V", "A", "L"))
        for row in rows[:_MINED_ROWS]:
            labels = {"parallel": _PARALLEL[row.label]}
            labels |= {"rating": 0.85} if row.label == "V" else {}
            example = Example(row.source, row.target, labels, weight=0.1)
            yield [reverse(example) if random.random() < 0.2 else example]


def _near_misses(pairs: Sequence[tuple[str, str]]) -> Iterator[Group]:
    for number, (source, target) in enumerate(pairs):
        if source and target and (neighbour := pairs[number - 1][1]) != target:
            yield [right(source, target), *[misaligned(source, neighbour)] * (number % 2)]


def _spoilt(pairs: Sequence[tuple[str, str]], random: Random) -> Iterator[Group]:
    for number, pair in enumerate(pairs):
        way = random.randrange(2)
        source, target, neighbour = pair[way], pair[1 - way], pairs[number - 1][1 - way]
        if not (source and target and neighbour) or neighbour == target:
            continue
        draw = random.random()
        words = list(re.finditer(r"\S+", target))
        if draw < 0.35 or len(words) < 4:
            bad = misaligned(source, neighbour)
        elif draw < 0.65:
            share = random.uniform(0.3, 0.6)
            cut = target[: words[int(share * len(words))].start()].strip()
            bad = misaligned(source, cut + random.choice(["", target[-1]]), share)
            bad = reverse(bad) if draw < 0.45 else bad
        else:
            start, end = max(random.sample(words[:-1], 2), key=lambda word: len(word[0])).span()
            other = max(neighbour.split()[1:-1] or neighbour.split(), key=len)
            if other in target:
                continue
            errors = marked("target", "mistranslation", [(start, start + len(other))])
            bad = wrong(source, target[:start] + other + target[end:], errors)
        yield [right(source, target), bad]
