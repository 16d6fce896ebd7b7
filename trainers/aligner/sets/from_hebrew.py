"""Model-written Hebrew, with English that has no error, one or several."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import exp
from pathlib import Path
from random import Random

from tirgum.dataset_builders.from_hebrew import CHANCES, lines
from tirgum.dataset_builders.sources.judgements import Judgement
from tirgum.trainers.aligner.examples import Example, Group, judged, misaligned, reverse, right

_DRAWS, _REVERSED, _UNRELATED_EVERY = 2, 0.3, 9


def from_hebrew(random: Random, data_dir: Path | None) -> Iterator[Group]:
    groups = []
    for line in lines("train") * _DRAWS:
        drawn = (line.translation(random, chance) for chance in (0, *CHANCES))
        group = [_example(row) for row in {row.target: row for row in drawn}.values()]
        groups.append(group)
        yield group
        if random.random() < _REVERSED:
            yield [reverse(example, rated=True) for example in group]
    for group, neighbour in pairwise(groups[::_UNRELATED_EVERY]):
        yield [misaligned(group[0].source, neighbour[0].target)]


def _example(row: Judgement) -> Example:
    good = right(row.source, row.target)
    if not row.errors:
        return replace(good, weight=0.4)
    example, rating = judged(row), good.labels["rating"] * exp(0.6 * row.score)
    return replace(example, labels={**example.labels, "rating": rating}, weight=0.4)
