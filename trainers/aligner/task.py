"""Training the aligner's heads, on a mixture of named sets, a corpus, or both."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tirgum.aligner.batch import PairBatch, pair_batch
from tirgum.aligner.blend import GROUPS, read_blends
from tirgum.aligner.judging import Findings, judge
from tirgum.aligner.model import Design, Heads, read_updates
from tirgum.aligner.words import Words
from tirgum.batching import Batch
from tirgum.encoder.download import LABSE
from tirgum.exceptions import ConfigError
from tirgum.manifest import read_manifest
from tirgum.scorers import labse
from tirgum.scorers.base import Thresholds
from tirgum.scorers.registry import model_folder
from tirgum.trainers.aligner.config import AlignerConfig
from tirgum.trainers.aligner.development import FIRST_GUESS, RATING, Development, Found
from tirgum.trainers.aligner.loss import Labels, labels_of, main_loss, screen_loss
from tirgum.trainers.aligner.mixture import Mixture
from tirgum.trainers.aligner.states import FrozenStates, LoraStates
from tirgum.trainers.evaluation.statistics import pearson
from tirgum.trainers.task import Task, Validation

_JUDGED_AT_ONCE = 500


class AlignerTask(Task[AlignerConfig, tuple[PairBatch, Labels]]):
    config_class = AlignerConfig

    def __init__(self, config: AlignerConfig, device: torch.device, dtype: torch.dtype) -> None:
        super().__init__(config, device, dtype)
        start = model_folder(config.start_from) if config.start_from else None
        self.earlier = read_manifest(start, "model") if start else {}
        if start and self.earlier.get("architecture") != "aligner":
            raise ConfigError(f"start_from must be an aligner, and {config.start_from} is not")
        self.states = self._states(start)
        self.design = Design.of(self.earlier) if start else self._design()
        self.data = Mixture(config)
        # A corpus is what its owner wants the model to do well on, so it validates if it is given.
        self.development = (
            None if config.dataset else Development(config.data_dir, config.validation_rows)
        )
        sides = self.development.sides.values() if self.development else []
        checked = [text for pair in sides for side in pair for text in side]
        self.data.measure(self.states.prepare([*self.data.texts(), *checked]))

        self.heads = Heads(self.design, config.dropout).to(device)
        self.blends = dict.fromkeys(GROUPS, RATING) if config.dataset else FIRST_GUESS
        if start:
            self.heads.load(start)
            self.blends = read_blends(self.earlier["blends"]) if config.keep_blend else self.blends
        else:
            self._standardise()
        self.model = nn.ModuleDict({"heads": self.heads, "encoder": self.states.encoder.bert})
        self._at_start = self.weights() if config.start_share else {}

    def _states(self, start: Path | None) -> FrozenStates | LoraStates:
        config, updates = self.config, read_updates(start) if start else {}
        known = Design.of(self.earlier) if start else config
        if not config.lora_rank:
            return FrozenStates(known.base_model, known.taps, updates, self.device)
        return LoraStates(known.base_model, known.taps, updates, config.lora_rank, self.device)

    def _design(self) -> Design:
        c, width = self.config, self.states.encoder.bert.width
        return Design(c.base_model, width, c.taps, c.width, c.depth, c.screen_width, c.screen_depth)

    @torch.no_grad()
    def _standardise(self) -> None:
        texts = sorted(set(self.data.texts()))
        sample = Random(0).sample(texts, min(500, len(texts)))
        states = torch.cat([words.states for words in self.states(sample)]).to(self.device)
        self.heads.main.standardise(states)
        self.heads.screen.standardise(states)

    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self.data.groups).encode()).hexdigest()[:16]

    def batches(self, random: np.random.Generator) -> list[Batch]:
        return self.data.batches(self.config.batch_words, random)

    def collate(self, batch: Batch) -> tuple[PairBatch, Labels]:
        groups = [self.data.groups[number] for number in batch]
        texts = [text for group in groups for e in group for text in (e.source, e.target)]
        sides, states = self.states.stacked(texts)
        inputs = pair_batch(sides, states)
        layouts = [side.layout for side in sides]
        return inputs, labels_of(groups, layouts, inputs.source.shape[1], self.device)

    def _words(self, *sides: Sequence[str]) -> list[list[Words]]:
        distinct = list(dict.fromkeys(text for side in sides for text in side))
        words = dict(zip(distinct, self.states(distinct), strict=True))
        return [[words[text] for text in side] for side in sides]

    def loss(self, inputs: tuple[PairBatch, Labels]) -> Tensor:
        batch, labels = inputs
        output = self.heads.main(batch)
        total = main_loss(output, labels) + screen_loss(self.heads.screen(batch), output, labels)
        # Dividing by words and not by pairs gives a pair the same weight in any batch.
        return total * 30 / batch.source.numel()

    def parameter_groups(self) -> list[dict[str, Any]]:
        groups: dict[str, list[nn.Parameter]] = {"inner": [], "lora": [], "rest": []}
        for name, weight in self.trainable().items():
            inner = weight.ndim == 2 and "outputs" not in name and "affixes" not in name
            groups["lora" if "lora" in name else "inner" if inner else "rest"].append(weight)
        return [
            {"params": groups["inner"], "orthogonal": True},
            {"params": groups["lora"], "lr": self.config.lora_learning_rate, "weight_decay": 0.01},
            {"params": groups["rest"], "weight_decay": 0.0},
        ]

    def _findings(self, sources: Sequence[str], targets: Sequence[str]) -> Findings:
        return judge(self.heads.main, *self._words(sources, targets))

    def _found(self, development: Development) -> Found:
        return {key: self._findings(*sides) for key, sides in development.sides.items()}

    def validate(self) -> Validation:
        if self.development:
            found = self._found(self.development)
            figures = self.development.figures(found, self.development.fit(found))
            ratings = np.concatenate([findings.chances[:, 0] for findings in found.values()])
            known = [
                e.labels["rating"] for g in self.data.groups for e in g if "rating" in e.labels
            ]
            return Validation(ratings, known, float(np.nanmean([*figures.values()])), figures)
        rows = self.data.validation
        parts = (rows.slice(at, _JUDGED_AT_ONCE) for at in range(0, len(rows), _JUDGED_AT_ONCE))
        found_parts = (
            self._findings(p["source"].to_pylist(), p["target"].to_pylist()) for p in parts
        )
        scores = np.concatenate([findings.quality(self.blends) for findings in found_parts])
        gold = rows["score"].to_numpy()
        return Validation(scores, gold, pearson(scores, gold))

    def export(self, folder: Path) -> dict[str, Any]:
        if share := self.config.start_share:
            # Going part of the way back keeps more of what the new data did not ask for.
            learnt = self.weights()
            self.load_weights({n: w.lerp(self._at_start[n], share) for n, w in learnt.items()})
        if self.development:
            self.blends = self.development.fit(self._found(self.development))
        self.heads.save(folder, self.states.updates())
        bert = self.states.encoder.bert
        languages = labse.INFO.languages if self.design.base_model == LABSE else None
        sources = [*self.earlier.get("sources", []), *self.data.credits]
        return self.design.fields() | {
            "blends": {group: asdict(blend) for group, blend in self.blends.items()},
            "thresholds": self.earlier.get("thresholds", asdict(Thresholds())),
            "sources": list({source["name"]: source for source in sources}.values()),
            "licence": "cc-by-sa-4.0",
            "languages": sorted(languages or []),
            "parameters": 12 * len(bert.layers) * bert.width**2
            + sum(weight.numel() for weight in self.heads.main.parameters()),
            "dataset": self.data.corpus.reference() if self.data.corpus else {},
        }


TASK = AlignerTask
