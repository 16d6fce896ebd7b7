"""Agreement with professionals' MQM annotations: the scores, and the spans that they marked."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tirgum.dataset_builders.sources.judgements import Judgement, mqm, wmt23_test
from tirgum.spans import ErrorSpan
from tirgum.trainers.evaluation.real.base import Figure, Mask, Predictions, by_length
from tirgum.trainers.evaluation.real.judged import JudgedTest, mean_over_directions
from tirgum.trainers.evaluation.statistics import spearman


class Mqm(JudgedTest):
    name = "mqm"
    target: float | None = 0.55

    def judgements(self, data_dir: Path | None) -> dict[str, list[Judgement]]:
        if self.split == "test":
            self.dataset = "WMT23 he-en MQM"
            return {"he-en": wmt23_test("he-en", data_dir)}
        self.dataset = "WMT22 MQM"
        return {name: mqm(name, "dev", data_dir)[:500] for name in ("en-de", "zh-en", "en-ru")}

    def has_major(self) -> Mask:
        return np.array([any(e["severity"] != "minor" for e in row.errors) for row in self.rows])

    def figures(self, predictions: Predictions) -> Iterator[Figure]:
        scores = self.scores(predictions)
        yield from self.averaged("Spearman", spearman, scores, target=self.target)
        mean, columns = mean_over_directions(spearman), (self.directions, self.gold, scores)
        for band, rows in by_length([row.target for row in self.rows], 15, 30).items():
            yield Figure("Spearman", mean, columns, band, rows, self.sentences)

        yield from self.verdict_figures(predictions, "has a major error", self.has_major())

        errors = [found for direction in self.pairs for found in predictions[direction].errors]
        counts = [
            span_counts(row.target, found, row.errors)
            for row, found in zip(self.rows, errors, strict=True)
        ]
        credit, predicted, gold = np.transpose(counts)
        totals = {"F1": (predicted + gold) / 2, "precision": predicted, "recall": gold}
        for metric, total in totals.items():
            yield Figure(
                f"span {metric}",
                mean_over_directions(_ratio),
                (self.directions, credit, total),
                groups=self.sentences,
            )


def span_counts(
    target: str, predicted: Iterable[ErrorSpan], gold: Iterable[ErrorSpan]
) -> tuple[float, int, int]:
    """Return the credit earned, and the numbers of predicted and of gold characters.

    As in WMT23's task 2, a character in both earns 1, or a half if the severities differ.
    """
    ours, theirs = _marked(target, predicted), _marked(target, gold)
    credit = sum(1 if ours[at] & theirs[at] else 0.5 for at in ours.keys() & theirs.keys())
    return credit, len(ours), len(theirs)


def _marked(target: str, errors: Iterable[ErrorSpan]) -> dict[int, set[str]]:
    """The task knows only minor and major, and an empty span marks the place where it stands."""
    severities: dict[int, set[str]] = {}
    for error in errors:
        if error["side"] == "target":
            start, end = error["start"], min(error["end"], len(target))
            severity = "minor" if error["severity"] == "minor" else "major"
            for at in range(start, end + (start == end)):
                severities.setdefault(at, set()).add(severity)
    return severities


def _ratio(parts: NDArray[np.float64], wholes: NDArray[np.float64]) -> float:
    return float(parts.sum() / wholes.sum()) if wholes.any() else math.nan
