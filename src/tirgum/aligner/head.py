"""The trained part of the model: a small transformer over the aligned words of both sides."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from tirgum.aligner.alignment import HIDDEN, align, cue_count
from tirgum.aligner.batch import AFFIX_BUCKETS, SHAPES, PairBatch

#: What is predicted of a pair, each as a logit.
OUTPUTS = (
    "rating",  # a direct assessment, 0-1
    "mqm",  # falls from 1 with its errors' penalties per word
    "clean",  # that it has no error
    "gender",  # that it has no gender error
    "parallel",  # that the sides translate each other at all
)
#: So many of the first outputs are grades, and the rest are chances.
GRADES = 2
#: What a word can be marked as.
WORD_TYPES = (
    "mistranslation", "gender", "number", "order", "omission", "addition", "negation", "antonym",
    "tense", "roles", "sense", "idiom", "numeral", "name", "untranslated",
)  # fmt: skip

_GENDER = WORD_TYPES.index("gender")
_HEADS = 8


@dataclass(frozen=True)
class HeadShape:
    taps: int
    """It reads this many of the tapped layers, counted from the first."""
    width: int
    depth: int


@dataclass(frozen=True)
class HeadOutput:
    pair: Tensor
    """Pairs x `OUTPUTS`."""
    wrong: Tensor
    """Pairs x words: the logit that a word is part of an error."""
    types: Tensor
    """Pairs x words x `WORD_TYPES`: which error, if it is one."""


def _attention_bias(batch: PairBatch, weights: Tensor) -> Tensor:
    """Give each head a job: neighbours, the word's own side, its match, or the whole pair."""
    places = torch.arange(weights.shape[1], device=weights.device)
    ahead = (places - places[:, None]).float()
    before, after = (torch.where(way < 0, HIDDEN, -(way - 1).abs()) for way in (-ahead, ahead))
    own = torch.where(batch.source[:, :, None] == batch.source[:, None], 0.0, HIDDEN)
    near_match = weights + 0.5 * (weights.roll(1, 2) + weights.roll(-1, 2))
    jobs = [
        own + 1.5 * before,
        own + 1.5 * after,
        own + 0.25 * before,
        own + 0.25 * after,
        own,
        (near_match + 0.003).log(),
        HIDDEN - own,
        torch.zeros_like(own),
    ]
    padding = torch.where(batch.source | batch.target, 0.0, 2 * HIDDEN)
    return torch.stack(jobs, 1) + padding[:, None, None]


class _Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.before_attention, self.before_feed = nn.LayerNorm(width), nn.LayerNorm(width)
        self.project = nn.Linear(width, 3 * width, bias=False)
        self.mix = nn.Linear(width, width, bias=False)
        self.widen = nn.Linear(width, 2 * width)
        self.narrow = nn.Linear(2 * width, width, bias=False)

    def forward(self, words: Tensor, bias: Tensor) -> Tensor:
        packed = self.project(self.before_attention(words)).unflatten(2, (3, _HEADS, -1))
        query, key, value = (part.transpose(1, 2) for part in packed.unbind(2))
        attended = functional.scaled_dot_product_attention(query, key, value, bias)
        words = words + self.mix(attended.transpose(1, 2).flatten(2))
        return words + self.narrow(functional.relu(self.widen(self.before_feed(words))))


class Head(nn.Module):
    centre: Tensor
    scale: Tensor

    def __init__(self, shape: HeadShape, encoder_width: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.shape, self.dropout = shape, dropout
        width = shape.width
        self.register_buffer("centre", torch.zeros(shape.taps, encoder_width))
        self.register_buffer("scale", torch.ones(shape.taps, encoder_width))
        self.read = nn.Linear(shape.taps * encoder_width, width, bias=False)
        self.read_agreement = nn.Linear(encoder_width, width, bias=False)
        self.affixes = nn.EmbeddingBag(AFFIX_BUCKETS + SHAPES, 32, mode="sum")
        nn.init.normal_(self.affixes.weight, std=0.05)
        self.read_spelling = nn.Linear(32, width, bias=False)
        self.read_cues = nn.Linear(cue_count(shape.taps), width)
        self.contrast = nn.Linear(3 * width, width, bias=False)
        self.blocks = nn.ModuleList(_Block(width) for _ in range(shape.depth))
        self.norm = nn.LayerNorm(width)
        self.word_outputs = nn.Linear(width, 1 + len(WORD_TYPES))
        self.pool = nn.Linear(4 * width + 6, width)
        self.pair_outputs = nn.Linear(width + 6, len(OUTPUTS))

    def standardise(self, sample: Tensor) -> None:
        """Learn the states' mean and spread: a few huge dimensions would decide every cosine."""
        sample = sample[:, : self.shape.taps].float()
        self.centre.copy_(sample.mean(0))
        self.scale.copy_(1 / sample.std(0))

    def forward(self, batch: PairBatch) -> HeadOutput:
        states = batch.states[:, :, : self.shape.taps]
        states = torch.addcmul(-self.centre * self.scale, states, self.scale)
        alignment = align(batch, states)
        weights = alignment.weights.to(states.dtype)
        top = states[:, :, -1]
        agreement = top * (weights @ top)
        flat = states.flatten(2)
        if self.training and self.dropout:
            # One mask for all of a pair's words: far cheaper to draw, and matches stay comparable.
            flat = flat * functional.dropout(torch.ones_like(flat[:, :1]), self.dropout)

        spelling = torch.cat([batch.spelling[..., 1:2] + AFFIX_BUCKETS, batch.spelling[..., 2:]], 2)
        affixes = self.affixes(spelling.flatten(0, 1)).unflatten(0, top.shape[:2])
        own = self.read(flat) + self.read_spelling(affixes)
        match = weights @ own
        words = (
            self.contrast(torch.cat([own, match, own * match], 2))
            + self.read_agreement(agreement)
            + self.read_cues(alignment.cues)
        )
        bias = _attention_bias(batch, alignment.weights.detach()).to(words.dtype)
        for block in self.blocks:
            words = block(words, bias)
        return self._outputs(batch, self.norm(words))

    def _outputs(self, batch: PairBatch, words: Tensor) -> HeadOutput:
        marks = self.word_outputs(words).float()
        source, target = batch.source, batch.target
        wrong = torch.where(source | target, marks[..., 0] - 3, HIDDEN)
        types = marks[..., 1:]
        gender = functional.logsigmoid(wrong) + types.log_softmax(2)[..., _GENDER]
        sides = torch.stack([source, target], 1).float()
        counts = sides.sum(2)
        # A mean alone would drown one wrong word in a long sentence.
        shares = [sides / counts[..., None], wrong.softmax(1)[:, None], gender.softmax(1)[:, None]]
        pooled = (torch.cat(shares, 1).to(words.dtype) @ words).flatten(1)
        marked = (sides * wrong.sigmoid()[:, None]).sum(2)
        peaks = torch.stack([wrong.amax(1) / 3, gender.amax(1) / 3 + 1], 1)
        totals = torch.cat([marked.log1p(), peaks, counts.log() - 2.5], 1).to(words.dtype)
        hidden = functional.gelu(self.pool(torch.cat([pooled, totals], 1)))
        with torch.autocast(words.device.type, enabled=False):
            pair = self.pair_outputs(torch.cat([hidden, totals], 1).float())
        return HeadOutput(pair, wrong, types)
