"""Errors that a model labelled, in the two directions where people's labels are lacking."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from tirgum.dataset_builders import from_hebrew
from tirgum.dataset_builders.engine_labels import labelled
from tirgum.dataset_builders.sources.judgements import Judgement
from tirgum.trainers.evaluation.real.base import Figure, Predictions
from tirgum.trainers.evaluation.real.freer import split_of
from tirgum.trainers.evaluation.real.mqm import Mqm
from tirgum.trainers.evaluation.statistics import share


class _ModelLabelled(Mqm):
    target = None

    def figures(self, predictions: Predictions) -> Iterator[Figure]:
        yield from super().figures(predictions)
        [scored] = predictions.values()
        published = [np.equal(scored.verdicts, "publish")]
        faultless = np.array([not row.errors for row in self.rows])
        for subset, rows in {"no error": faultless, "a major error": self.has_major()}.items():
            yield Figure("marked publish", share, published, subset, rows, self.sentences)


class Engines(_ModelLabelled):
    name = "engines"
    dataset = "WMT23 en-he engines (model-labelled)"

    def judgements(self, data_dir: Path | None) -> dict[str, list[Judgement]]:
        chosen = (rows for segment, rows in labelled(data_dir) if split_of(segment) == self.split)
        return {"en-he": [row for rows in chosen for row in rows]}


class FromHebrew(_ModelLabelled):
    name = "from-hebrew"
    dataset = "From Hebrew (model-written)"

    def judgements(self, data_dir: Path | None) -> dict[str, list[Judgement]]:
        random = Random(0)
        drawn = (
            line.translation(random, chance)
            for line in from_hebrew.lines(self.split)
            for chance in (0, *from_hebrew.CHANCES)
        )
        return {"he-en": list({(row.source, row.target): row for row in drawn}.values())}
