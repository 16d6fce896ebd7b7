"""Real engines' Hebrew, model-labelled, beside a person's freer translation."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from tirgum.dataset_builders.engine_labels import labelled
from tirgum.dataset_builders.sources.judgements import Judgement
from tirgum.trainers.aligner.examples import Example, Group, judged, reverse, right
from tirgum.trainers.evaluation.real.freer import split_of

# An engine's output in which no error was found still ranks below the person's.
_BEST_RATING, _BEST_CLEAN = 0.9, 0.85
_REVERSED = 0.5


def engine_errors(random: Random, data_dir: Path | None) -> Iterator[Group]:
    """Reversed, they are the only real errors between a Hebrew source and English."""
    for segment, outputs in labelled(data_dir):
        if split_of(segment) != "train":
            continue
        free = segment.references["refB"]
        group = [right(segment.source, free), *(_output(o) for o in outputs if o.target != free)]
        yield group
        if random.random() < _REVERSED:
            yield [reverse(example, rated=True) for example in group]


def _output(row: Judgement) -> Example:
    example = judged(row)
    labels = {
        "rating": _BEST_RATING * row.score / 100,
        "clean": _BEST_CLEAN * example.labels["clean"],
        "gender": float(all(error["type"] != "gender" for error in row.errors)),
    }
    return replace(example, labels={**example.labels, **labels}, weight=0.6)
