"""What the tests against people's scores share: several directions, averaged with equal weight."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tirgum.dataset_builders.sources.judgements import Judgement
from tirgum.languages import Direction
from tirgum.trainers.evaluation.real.base import Figure, Predictions, RealTest, draw
from tirgum.trainers.evaluation.statistics import share

type Statistic = Callable[..., float]


class JudgedTest(RealTest):
    @abstractmethod
    def judgements(self, data_dir: Path | None) -> dict[str, list[Judgement]]:
        """Return the split's rows under each direction's name, such as `en-de`."""

    def read(self, data_dir: Path | None, max_rows: int | None) -> None:
        sets = self.judgements(data_dir)
        most = max_rows and max(1, max_rows // len(sets))
        sets = {name: draw(rows, most) for name, rows in sets.items()}
        self.names = list(sets)
        self.pairs = {
            Direction.of(*name.split("-")): [(row.source, row.target) for row in rows]
            for name, rows in sets.items()
        }
        self.rows = [row for rows in sets.values() for row in rows]
        self.gold = np.array([row.score for row in self.rows])
        self.directions = np.repeat(range(len(sets)), [len(rows) for rows in sets.values()])
        self.sentences = np.unique([row.source for row in self.rows], return_inverse=True)[1]

    def scores(self, predictions: Predictions) -> NDArray[np.float64]:
        return np.concatenate([predictions[direction].scores for direction in self.pairs])

    def verdict_figures(
        self, predictions: Predictions, fault: str, wrong: ArrayLike
    ) -> Iterator[Figure]:
        """Yield how much is published, and how often that is wrong, beside the rate in all rows."""
        verdicts = [verdict for way in self.pairs for verdict in predictions[way].verdicts]
        published = np.equal(verdicts, "publish")
        yield Figure("marked publish", share, [published])
        yield Figure(fault, share, [wrong])
        yield Figure(fault, share, [wrong], "marked publish", published)

    def averaged(
        self, metric: str, statistic: Statistic, *columns: NDArray, target: float | None = None
    ) -> Iterator[Figure]:
        """Yield the mean of `statistic(gold, *columns)` over directions, then each direction's."""
        columns = (self.gold, *columns)
        mean = mean_over_directions(statistic)
        yield Figure(
            metric, mean, (self.directions, *columns), groups=self.sentences, target=target
        )
        if len(self.names) > 1:
            for number, name in enumerate(self.names):
                rows = self.directions == number
                yield Figure(metric, statistic, columns, name, rows, self.sentences)


def mean_over_directions(statistic: Statistic) -> Statistic:
    """People's scores are comparable only within a direction, so rows are never pooled."""

    def mean(directions: NDArray, *columns: NDArray) -> float:
        parts = (directions == direction for direction in np.unique(directions))
        return share([statistic(*(column[rows] for column in columns)) for rows in parts])

    return mean
