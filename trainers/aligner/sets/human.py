"""Real engines' output with people's scores and error spans."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean, pstdev

from tirgum.dataset_builders.sources import judgements
from tirgum.dataset_builders.sources.judgements import Judgement
from tirgum.trainers.aligner.examples import Example, Group, judged

_INDIC_ROWS, _MQM_OUTPUTS = 4000, 4


def mlqe_pe(random: Random, data_dir: Path | None) -> Iterator[Group]:
    for direction in judgements.MLQE_DIRECTIONS:
        yield from _rated(judgements.mlqe_pe(direction, "train", data_dir))


def indic(random: Random, data_dir: Path | None) -> Iterator[Group]:
    # Gujarati and Marathi are left out, to measure how the model does on unseen directions.
    # So are their English sentences, some of which were also translated into these languages.
    tests = (judgements.wmt23_test(direction, data_dir) for direction in ("en-gu", "en-mr"))
    unseen = {row.source for rows in tests for row in rows}
    for direction in ("en-hi", "en-ta", "en-te"):
        rows = judgements.indic(direction, "train", data_dir)[:_INDIC_ROWS]
        yield from _rated([row for row in rows if row.source not in unseen])


def mqm(random: Random, data_dir: Path | None) -> Iterator[Group]:
    # The spans of en-ru do not line up with its text.
    for direction in ("en-de", "zh-en"):
        outputs: dict[str, dict[str, Judgement]] = {}
        for row in judgements.mqm(direction, "train", data_dir):
            outputs.setdefault(row.source, {})[row.target] = row
        for rows in outputs.values():
            # Chinese has fewer sources, and is the only one judged into English.
            most = _MQM_OUTPUTS * (2 if direction == "zh-en" else 1)
            chosen = random.sample(list(rows.values()), min(most, len(rows)))
            yield [judged(row) for row in chosen]


def _rated(rows: Sequence[Judgement]) -> Iterator[Group]:
    """Put the z-scores, which discount each rater's habits, back on the raters' scale."""
    ratings, scores = [(row.rating or 0) / 100 for row in rows], [row.score for row in rows]
    level, spread, middle, unit = fmean(ratings), pstdev(ratings), fmean(scores), pstdev(scores)
    for row in rows:
        labels = {"rating": min(max(level + spread * (row.score - middle) / unit, 0), 1)}
        if labels["rating"] > 0.7:
            labels["parallel"] = 1
        yield [Example(row.source, row.target, labels, weight=0.2 / spread)]
