"""Directions that the default model never trains on: how much does it add to LaBSE's cosine?"""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tirgum.dataset_builders.sources.judgements import Judgement, indic, wmt23_test
from tirgum.scorers.registry import load_scorer, scorer_info
from tirgum.storage import cache_dir, staged
from tirgum.trainers.evaluation.real.base import Figure, Predictions
from tirgum.trainers.evaluation.real.judged import JudgedTest
from tirgum.trainers.evaluation.statistics import spearman

BASELINE = "labse"


class LeftOut(JudgedTest):
    name = "left-out"
    dataset = "WMT23 DA, directions left out"

    baseline: NDArray[np.floating] | None = None
    """LaBSE's cosine for each of `pairs`. Without it there is only the plain correlation."""

    def judgements(self, data_dir: Path | None) -> dict[str, list[Judgement]]:
        if self.split == "test":
            return {name: wmt23_test(name, data_dir) for name in ("en-gu", "en-mr")}
        return {"en-gu": indic("en-gu", "dev", data_dir)}

    def score_baseline(self, device: str | None = None) -> None:
        """Set `baseline`. It costs more than most models do and never changes, so it is cached."""
        info = scorer_info(BASELINE)
        key = json.dumps([info.model, info.revision, list(self.pairs.items())])
        path = cache_dir("baselines", "v1") / f"{hashlib.sha256(key.encode()).hexdigest()}.npy"
        if not path.is_file():
            scorer = load_scorer(BASELINE, device)
            cosines = [
                scorer.score([source for source, _ in pairs], [mt for _, mt in pairs], direction)
                for direction, pairs in self.pairs.items()
            ]
            with staged(path) as scratch:
                np.save(scratch, np.concatenate(cosines))
        self.baseline = np.load(path)

    def figures(self, predictions: Predictions) -> Iterator[Figure]:
        scores = self.scores(predictions)
        if self.baseline is not None:
            metric = "Spearman above LaBSE cosine"
            yield from self.averaged(metric, _gain, scores, self.baseline, target=0.17)
        yield from self.averaged("Spearman", spearman, scores)


def _gain(gold: NDArray, scores: NDArray, baseline: NDArray) -> float:
    return spearman(scores, gold) - spearman(baseline, gold)
