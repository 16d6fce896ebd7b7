"""Running the tests on a scorer, exactly as `tirgum score` would run it."""

import logging
import warnings
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from tirgum.exceptions import ConfigError, InputError, ModelError, ServiceError
from tirgum.scorers.base import Scorer
from tirgum.scoring import score_pairs
from tirgum.trainers.evaluation.real.base import SPLITS, Pairs, Predictions, RealTest
from tirgum.trainers.evaluation.real.challenge import Challenge
from tirgum.trainers.evaluation.real.freer import Freer
from tirgum.trainers.evaluation.real.gender import Gender
from tirgum.trainers.evaluation.real.left_out import LeftOut
from tirgum.trainers.evaluation.real.mlqe import Mlqe
from tirgum.trainers.evaluation.real.model_labelled import Engines, FromHebrew
from tirgum.trainers.evaluation.real.mqm import Mqm
from tirgum.trainers.evaluation.real.software import Software
from tirgum.trainers.evaluation.results import Result
from tirgum.trainers.evaluation.statistics import RESAMPLES

log = logging.getLogger(__name__)

TESTS: dict[str, type[RealTest]] = {
    test.name: test
    for test in (Gender, Mqm, Mlqe, LeftOut, Challenge, Freer, Software, Engines, FromHebrew)
}


@dataclass
class Evaluation:
    results: list[Result] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each test that did not run could not."""


def choose_tests(split: str, only: Collection[str] = ()) -> list[type[RealTest]]:
    """Return the tests named, or all of them."""
    if split not in SPLITS:
        raise ConfigError(
            f"the tests on real errors have no split {split!r}: use {' or '.join(SPLITS)}"
        )
    if unknown := sorted(set(only) - set(TESTS)):
        raise ConfigError(f"no test is named {', '.join(unknown)}; there are: {', '.join(TESTS)}")
    return [test for name, test in TESTS.items() if not only or name in only]


def evaluate_real(
    scorer: Scorer,
    data_dir: Path | None = None,
    split: str = "test",
    max_rows: int | None = None,
    *,
    only: Collection[str] = (),
    resamples: int = RESAMPLES,
    device: str | None = None,
) -> Evaluation:
    """Run the tests. `device` is for the LaBSE baseline."""
    evaluation, tests = Evaluation(), []
    for kind in choose_tests(split, only):
        if split not in kind.splits:
            evaluation.skipped[kind.name] = f"it has no {split} split"
            continue
        try:
            test = kind(split, data_dir, max_rows)
            if isinstance(test, LeftOut):
                log.info("Getting LaBSE's cosines, the baseline of %s", test.name)
                test.score_baseline(device)
            tests.append(test)
        except (InputError, ModelError, ServiceError) as error:
            evaluation.skipped[kind.name] = str(error)
    for test, predictions in zip(tests, predict(scorer, tests), strict=True):
        evaluation.results += test.results(predictions, resamples)
    return evaluation


def predict(scorer: Scorer, tests: list[RealTest]) -> list[Predictions]:
    """Score each direction in one call, so that a pair that two tests share is scored once."""
    pooled: Pairs = {}
    places = []
    for test in tests:
        place = {}
        for direction, pairs in test.pairs.items():
            pool = pooled.setdefault(direction, [])
            place[direction] = range(len(pool), len(pool) + len(pairs))
            pool += pairs
        places.append(place)
    scored = {}
    for direction, pairs in pooled.items():
        log.info("Scoring %s pairs of %s", f"{len(pairs):,}", direction)
        sources, targets = [source for source, _ in pairs], [target for _, target in pairs]
        with warnings.catch_warnings(record=True) as notices:
            scored[direction] = score_pairs(sources, targets, *direction, model=scorer)
        for notice in notices:
            log.warning("%s", notice.message)
    return [{d: scored[d].take(rows) for d, rows in place.items()} for place in places]
