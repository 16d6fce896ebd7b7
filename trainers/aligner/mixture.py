"""A run's examples, and the order in which an epoch meets them."""

import logging
from collections.abc import Iterator, Mapping
from math import ceil
from random import Random

import numpy as np
import pyarrow as pa

from tirgum.aligner.batch import padded_length
from tirgum.batching import Batch
from tirgum.manifest import Credit
from tirgum.trainers.aligner.config import AlignerConfig
from tirgum.trainers.aligner.examples import Group
from tirgum.trainers.aligner.sets import SETS
from tirgum.trainers.aligner.sets.corpus import scored_rows
from tirgum.trainers.corpus import load_corpus, sample

log = logging.getLogger(__name__)

# Attention costs the square of a pair's length, and scoring cuts long pairs into parts anyway.
_LONGEST_PAIR = 200


class Mixture:
    def __init__(self, config: AlignerConfig) -> None:
        self.groups: list[Group] = []
        self.credits: list[Credit] = []
        self.validation = pa.table({"source": [], "target": []})
        self._times: list[float] = []
        self._lengths = np.zeros(0, np.int64)
        for name in config.mixture | config.replay:
            groups = list(SETS[name].groups(Random(name), config.data_dir))
            if share := config.replay.get(name):
                groups = Random(config.seed).sample(groups, ceil(share * len(groups)))
            self._add(name, groups, config.mixture.get(name, 1))
            self.credits += [
                Credit(
                    name=s.name,
                    credit=s.credit,
                    licence=s.licence,
                    redistributable=s.redistributable,
                )
                for s in SETS[name].sources
            ]
        self.corpus = load_corpus(config.dataset, config.dataset_config) if config.dataset else None
        if self.corpus:
            rows = sample(self.corpus.rows("train"), config.train_rows, config.seed)
            self._add(self.corpus.name, scored_rows(rows), 1)
            self.validation = sample(self.corpus.rows("validation"), config.validation_rows)
            self.credits += self.corpus.manifest.get("sources", [])

    def _add(self, name: str, groups: list[Group], times: float) -> None:
        log.info("%s: %s pairs", name, f"{sum(map(len, groups)):,}")
        self.groups += groups
        self._times += [times] * len(groups)

    def texts(self) -> Iterator[str]:
        for group in self.groups:
            for example in group:
                yield from (example.source, example.target)
        for column in ("source", "target"):
            yield from self.validation[column].to_pylist()

    def measure(self, words: Mapping[str, int]) -> None:
        """Take in each text's length in words."""
        self._lengths = np.array(
            [padded_length(max(words[e.source] + words[e.target] for e in g)) for g in self.groups]
        )
        if too_long := int((self._lengths > _LONGEST_PAIR).sum()):
            log.info(
                "Not training on %d sentences with over %d words a pair", too_long, _LONGEST_PAIR
            )

    def batches(self, budget: int, random: np.random.Generator) -> list[Batch]:
        """Return batches of group numbers. A set seen 1.5 times shows a random half twice."""
        times = (np.array(self._times) + random.random(len(self.groups))).astype(int)
        numbers = np.repeat(np.arange(len(times)), times * (self._lengths <= _LONGEST_PAIR))
        numbers = random.permutation(numbers)
        batches: list[Batch] = []
        pairs = budget
        for number in numbers[np.argsort(self._lengths[numbers], kind="stable")].tolist():
            pairs += len(self.groups[number])
            if pairs * self._lengths[number] > budget:
                batches.append([])
                pairs = len(self.groups[number])
            batches[-1].append(number)
        return [batches[number] for number in random.permutation(len(batches))]
