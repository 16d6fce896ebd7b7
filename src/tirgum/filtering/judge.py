"""A worker's job: the cheap rules on a block of rows, then the scorers on what is left."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from hashlib import sha256
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tirgum.exceptions import ModelError
from tirgum.filtering.duplicates import essence
from tirgum.filtering.plans import SCREEN, Gate, Plan
from tirgum.languages import Direction
from tirgum.routing.versions import scorer_version
from tirgum.scorers.base import Scores
from tirgum.scorers.registry import load_scorer


@dataclass(frozen=True)
class Task:
    rows: pa.Table
    plans: dict[str, Plan]
    """By direction. Empty if only the rules run."""
    skip: Sequence[str]

    def describe(self) -> str:
        """All but the rows, as JSON."""
        plans = {direction: asdict(plan) for direction, plan in self.plans.items()}
        return json.dumps([plans, sorted(self.skip)], sort_keys=True)

    @classmethod
    def described(cls, rows: pa.Table, description: bytes) -> Task:
        plans, skip = json.loads(description)
        return cls(rows, {direction: Plan.of(plan) for direction, plan in plans.items()}, skip)

    def digest(self) -> str:
        """Names the result: it changes with the text, a model, a threshold or a rule."""
        digest = sha256(self.describe().encode())
        for column in self.rows.columns:
            texts = column.combine_chunks().fill_null("")
            digest.update(pc.binary_length(texts).to_numpy())
            digest.update(
                pc.binary_join(pa.ListArray.from_arrays([0, len(texts)], texts), "")[0].as_buffer()
            )
        return digest.hexdigest()[:32]


class Judge:
    """Loads each scorer when a row first needs it."""

    def __init__(self, device: str | None = None) -> None:
        self._device = device
        self._scorers: dict[str, Any] = {}

    def __call__(self, task: Task) -> pa.Table:
        """Return each row's `reason` by the rules, `parallelism`, `quality` and `screened`."""
        sources, targets, directions, reasons = (c.to_pylist() for c in task.rows.columns)
        groups = defaultdict(list)
        for row, direction in enumerate(directions):
            if reasons[row] not in ("malformed", "empty"):
                groups[direction].append(row)
        parallelism, quality = np.full((2, len(reasons)), np.nan, np.float32)
        screened = np.zeros(len(reasons), bool)
        cascaded: list[int] = []
        for name, rows in groups.items():
            direction, rules = Direction(*name.split("-")), _Rules(task.skip)
            for row in rows:
                reasons[row] = rules.reason(sources[row], targets[row], direction, reasons[row])
            left = [row for row in rows if reasons[row] is None]
            if left and task.plans and task.plans[name].cascade:
                cascaded += left
            elif left and task.plans:
                texts = [sources[row] for row in left], [targets[row] for row in left]
                scores = self._score(*texts, direction, task.plans[name])
                parallelism[left], quality[left] = scores
        if cascaded:
            # All directions at once, or a shuffled corpus would reach the model in tiny batches.
            texts = [sources[row] for row in cascaded], [targets[row] for row in cascaded]
            judged = self._cascade(*texts, [task.plans[directions[row]] for row in cascaded])
            parallelism[cascaded], quality[cascaded], screened[cascaded] = judged
        return pa.table(
            {
                "reason": pa.array(reasons, pa.string()),
                "parallelism": pa.array(parallelism, from_pandas=True),
                "quality": pa.array(quality, from_pandas=True),
                "screened": screened,
            }
        )

    def _cascade(
        self, sources: list[str], targets: list[str], plans: list[Plan]
    ) -> tuple[Scores, Scores, Any]:
        tau = [plan.parallelism.threshold for plan in plans]
        gamma = [plan.quality.threshold for plan in plans]
        gate = plans[0].parallelism
        judged = self._scorer(gate).cascade(sources, targets, tau, gamma)
        by_screen = [plan.quality.scorer == SCREEN for plan in plans]
        quality = np.where(by_screen, judged.screen_quality, judged.quality)
        return gate.check(judged.parallelism), gate.check(quality), judged.settled

    def _score(
        self, sources: list[str], targets: list[str], direction: Direction, plan: Plan
    ) -> tuple[Scores, Scores]:
        tau = plan.parallelism.threshold
        parallelism = self._scorer(plan.parallelism).score(sources, targets, direction)
        quality = np.full(len(sources), np.nan, np.float32)
        if passed := np.flatnonzero(
            plan.parallelism.check(parallelism) >= np.float32(tau)
        ).tolist():
            texts = [sources[row] for row in passed], [targets[row] for row in passed]
            scores = self._scorer(plan.quality).score(*texts, direction)
            quality[passed] = plan.quality.check(scores)
        return parallelism, quality

    def _scorer(self, gate: Gate) -> Any:
        if (name := gate.scorer) not in self._scorers:
            if scorer_version(name) != gate.version:
                raise ModelError(f"{name} has changed since the run began, or differs on this node")
            self._scorers[name] = load_scorer(name, self._device)
        return self._scorers[name]


class _Rules:
    def __init__(self, skip: Sequence[str]) -> None:
        # Not at the top: the process that only reads and writes has no use for them.
        from tirgum.rules import Rule, copied, empty, encoding, wrong_language

        first: dict[str, Rule] = {"empty": empty.check, "copy": partial(copied.check, titles=False)}
        # Broken text often looks like another language, so it is named first.
        later = {"broken_text": encoding.check, "wrong_language": wrong_language.check}
        self._first = [(name, rule) for name, rule in first.items() if name not in skip]
        self._all = self._first + [(n, rule) for n, rule in later.items() if n not in skip]

    def reason(
        self, source: str, target: str, direction: Direction, known: str | None
    ) -> str | None:
        """A repeated empty row is empty before it is a duplicate, and so is a repeated copy."""
        for name, rule in self._first if known else self._all:
            errors = rule(source, target, direction)
            if errors and any(error["severity"] == "critical" for error in errors):
                return name
            # "Add To Cart" on both sides may be a name to an editor, but teaches a model to copy.
            if errors and name == "copy" and essence(source) == essence(target):
                return name
        return known
