"""Is a person's freer translation ranked above literal machine output?"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tirgum.dataset_builders.sources.wmt_news import Segment, segments
from tirgum.trainers.evaluation.real.base import (
    EN_HE,
    Figure,
    Predictions,
    RealTest,
    by_length,
    draw,
)
from tirgum.trainers.evaluation.statistics import share


class Freer(RealTest):
    name = "freer"
    dataset = "WMT23 en-he"

    def read(self, data_dir: Path | None, max_rows: int | None) -> None:
        chosen = draw([s for s in segments(data_dir) if split_of(s) == self.split], max_rows)
        self.sources = [segment.source for segment in chosen]
        self.pairs = {
            EN_HE: [
                (segment.source, target)
                for segment in chosen
                for target in (segment.references["refB"], *segment.outputs.values())
            ]
        }

    def figures(self, predictions: Predictions) -> Iterator[Figure]:
        scored = predictions[EN_HE]
        scores = scored.scores.reshape(len(self.sources), -1)
        above = [scores[:, 0] > np.median(scores[:, 1:], axis=1)]
        metric = "refB above the median engine"
        yield Figure(metric, share, above, target=0.5)
        for band, rows in by_length(self.sources, 15, 30).items():
            yield Figure(metric, share, above, band, rows)
        published = np.equal(scored.verdicts, "publish").reshape(scores.shape)
        yield Figure("refB marked publish", share, [published[:, 0]])


def split_of(segment: Segment) -> str:
    if segment.held_out:
        return "test"
    return "development" if segment.line % 20 == 1 else "train"
