"""Labels as tensors, and how far the heads are from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from tirgum.aligner.head import GRADES, OUTPUTS, WORD_TYPES, HeadOutput
from tirgum.trainers.aligner.examples import Example, Group

_UNKNOWN = -1
_CLEAN, _PARALLEL = OUTPUTS.index("clean"), OUTPUTS.index("parallel")


@dataclass(frozen=True)
class Labels:
    pair: Tensor
    """Pairs x `OUTPUTS`. Here and below, what is not known is negative."""
    weight: Tensor
    wrong: Tensor
    types: Tensor
    ranked: Tensor
    """Rows of a better pair's number and a worse one's."""


def labels_of(
    groups: Sequence[Group], layouts: Sequence[NDArray], length: int, device: torch.device
) -> Labels:
    examples = [example for group in groups for example in group]
    wrong = np.full((len(examples), length), _UNKNOWN, np.float32)
    types = np.full(wrong.shape, _UNKNOWN, np.int64)
    for row, example in enumerate(examples):
        _mark(example, layouts[2 * row], layouts[2 * row + 1], wrong[row], types[row])
    ranked, first = [], 0
    for group in groups:
        ranked += [
            (first + a, first + b)
            for (a, one), (b, other) in permutations(enumerate(group), 2)
            if one.source == other.source
            and one.labels.get("clean", 0) > other.labels.get("clean", 1) + 0.1
        ]
        first += len(group)
    pair = [[example.labels.get(name, _UNKNOWN) for name in OUTPUTS] for example in examples]
    return Labels(
        pair=torch.tensor(pair, dtype=torch.float32, device=device),
        weight=torch.tensor([example.weight for example in examples], device=device),
        wrong=torch.from_numpy(wrong).to(device),
        types=torch.from_numpy(types).to(device),
        ranked=torch.tensor(ranked, dtype=torch.int64, device=device).view(-1, 2),
    )


def _mark(
    example: Example, source: NDArray, target: NDArray, wrong: NDArray, types: NDArray
) -> None:
    if example.errors is None:
        return
    first = len(source)
    wrong[: first + len(target)] = 0
    for error in example.errors:
        offset, words = (0, source) if error["side"] == "source" else (first, target)
        covered = (words[:, 0] < error["end"]) & (words[:, 1] > error["start"])
        rows = offset + np.flatnonzero(covered)
        wrong[rows] = example.certainty
        types[rows] = WORD_TYPES.index(error["type"]) if error["type"] in WORD_TYPES else _UNKNOWN


def main_loss(output: HeadOutput, labels: Labels) -> Tensor:
    """Return the loss summed over the pairs."""
    known = labels.pair >= 0
    misses = (output.pair[:, :GRADES].sigmoid() - labels.pair[:, :GRADES]) ** 2
    grades = (misses * known[:, :GRADES] * labels.weight[:, None]).sum()
    chances = _cross_entropy(output.pair[:, GRADES:], labels.pair[:, GRADES:]).sum()
    # A long span is one error, so it must not count as many.
    words = _cross_entropy(output.wrong, labels.wrong).sum(1)
    spread = labels.wrong.clamp(min=0).sum(1).clamp(min=1).sqrt()
    types = functional.cross_entropy(
        output.types.flatten(0, 1), labels.types.flatten(), ignore_index=_UNKNOWN, reduction="none"
    ).view_as(output.wrong)
    better, worse = output.pair[:, _CLEAN][labels.ranked].unbind(1)
    ranking = functional.softplus(worse - better).sum()
    return (
        25 * grades + chances + ((0.5 * words + 0.2 * types.sum(1)) / spread).sum() + 0.4 * ranking
    )


def screen_loss(output: HeadOutput, teacher: HeadOutput, labels: Labels) -> Tensor:
    """The screen learns to foretell the main head, and learns parallelism from the labels too."""
    foretold = _cross_entropy(output.pair, teacher.pair.detach().sigmoid())
    own = _cross_entropy(output.pair[:, _PARALLEL], labels.pair[:, _PARALLEL])
    return 0.3 * (foretold.sum() + 2 * foretold[:, [0, _PARALLEL]].sum() + own.sum())


def _cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(
        logits, labels.clamp(min=0), reduction="none"
    )
    return losses * (labels >= 0)
