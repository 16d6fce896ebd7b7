"""Running a head over encoded pairs of any length."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from numpy.typing import NDArray

from tirgum.aligner.batch import pair_batch
from tirgum.aligner.blend import Blend, Floats
from tirgum.aligner.chunks import chunks
from tirgum.aligner.head import GRADES, OUTPUTS, Head
from tirgum.aligner.marks import Marks, spans
from tirgum.aligner.words import Words
from tirgum.batching import Batch
from tirgum.cores import infer_batches
from tirgum.hebrew import is_hebrew
from tirgum.scorers.base import Assessment, Scores, Thresholds
from tirgum.spans import ErrorSpan

# The chance that a long pair has no error is mostly that of its worst part.
_WORST_PART = 0.8
# How far the rest can lift a pair from its worst part's score towards `publish`.
_LIFT = 0.8


@dataclass(frozen=True)
class Findings:
    """A head's outputs for the parts of some pairs. Most pairs have one part."""

    chances: NDArray[np.float32]
    """Parts x `OUTPUTS`."""
    marks: Sequence[Marks]
    starts: NDArray[np.intp]
    """Each pair's first part."""

    def parallelism(self) -> Scores:
        return self._mean(self.chances[:, OUTPUTS.index("parallel")])

    def quality(self, blends: dict[str, Blend]) -> Scores:
        """Grades are averaged over the parts, but one wrong sentence calls for an editor."""
        means = np.stack([self._mean(column) for column in self.chances.T], 1)
        pooled = means + _WORST_PART * (np.minimum.reduceat(self.chances, self.starts) - means)
        pooled[:, :GRADES] = means[:, :GRADES]
        counts = np.diff(self.starts, append=len(self.chances))
        whole = self._mean(self._scores(pooled.repeat(counts, 0), blends))
        worst = np.minimum.reduceat(self._scores(self.chances, blends), self.starts)
        highest = worst + _LIFT * np.maximum(0, Thresholds.publish - worst)
        return np.minimum(whole, highest).astype(np.float32)

    def assessment(self, blends: dict[str, Blend], publish: float) -> Assessment:
        """Return the scores, with errors for the pairs that score under `publish`."""
        parts, scores = self._scores(self.chances, blends), self.quality(blends)
        ends = [*self.starts[1:], len(parts)]
        errors: list[list[ErrorSpan]] = [[] for _ in scores]
        for row in np.flatnonzero(scores < publish):
            lowest = parts[self.starts[row] : ends[row]].min()
            for part in range(self.starts[row], ends[row]):
                if parts[part] < publish or parts[part] == lowest:
                    errors[row] += spans(self.marks[part])
        return Assessment(scores, errors)

    def _scores(self, chances: Floats, blends: dict[str, Blend]) -> Floats:
        """Return each part's score, were these its outputs."""
        scores = [blend.score(chances) for blend in blends.values()]
        return np.select([self._groups == group for group in blends], scores)

    @cached_property
    def _groups(self) -> NDArray[np.str_]:
        named = {(False, True): "hebrew", (True, False): "from-hebrew"}
        sides = ((_mostly_hebrew(m.source), _mostly_hebrew(m.target)) for m in self.marks)
        return np.array([named.get(hebrew, "other") for hebrew in sides], np.str_)

    @cached_property
    def _sizes(self) -> NDArray[np.intp]:
        return np.array([len(marks.wrong) for marks in self.marks])

    def _mean(self, parts: Floats) -> Scores:
        sizes = self._sizes
        totals = np.add.reduceat(parts * sizes, self.starts) / np.add.reduceat(sizes, self.starts)
        return totals.astype(np.float32)


def _mostly_hebrew(words: Words) -> bool:
    """Names and code are often left in Latin letters, so a fifth of the words is enough."""
    spans = words.layout[1:, :2].tolist()
    return 5 * sum(is_hebrew(words.text[start:end]) for start, end in spans) >= max(1, len(spans))


def judge(head: Head, sources: Sequence[Words], targets: Sequence[Words]) -> Findings:
    parts: list[tuple[Words, Words]] = []
    starts = []
    for source, target in zip(sources, targets, strict=True):
        starts.append(len(parts))
        parts += chunks(source, target)
    lengths = [len(source.layout) + len(target.layout) for source, target in parts]
    device = head.centre.device

    def run(batch: Batch) -> list[tuple[NDArray[np.float32], Marks]]:
        sides = [side for part in batch for side in parts[part]]
        output = head(pair_batch(sides, torch.cat([side.states for side in sides]).to(device)))
        chances, wrong, types = (
            values.float().cpu().numpy()
            for values in (output.pair.sigmoid(), output.wrong.sigmoid(), output.types.softmax(2))
        )
        return [
            (chances[row], Marks(*parts[part], wrong[row, :size], types[row, :size]))
            for row, part in enumerate(batch)
            for size in [lengths[part]]
        ]

    results = infer_batches(run, lengths, device)
    chances = np.array([chances for chances, _ in results], np.float32).reshape(-1, len(OUTPUTS))
    return Findings(chances, [marks for _, marks in results], np.array(starts, np.intp))
