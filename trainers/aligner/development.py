"""Choosing how the outputs are blended, and where the verdicts lie, on development sets alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tirgum.aligner.blend import GROUPS, Blend, Floats
from tirgum.aligner.judging import Findings
from tirgum.languages import Direction
from tirgum.rules import find_errors
from tirgum.scorers.base import Assessment, Thresholds
from tirgum.scoring import Scored, merge
from tirgum.trainers.evaluation.real import TESTS
from tirgum.trainers.evaluation.real.base import EN_HE
from tirgum.trainers.evaluation.real.mlqe import ACCEPTABLE
from tirgum.trainers.evaluation.results import Result

type Blends = dict[str, Blend]
type Found = Mapping[tuple[str, Direction], Findings]

#: The score is the predicted rating, as for a corpus that has only its own scores.
RATING = Blend({"rating": 1.0}, reject=0.4, publish=0.8)
FIRST_GUESS = {
    "hebrew": Blend({"rating": 0.5, "clean": 0.5, "gender": 0.5, "parallel": 0.7}, 0.1, 0.65),
    "from-hebrew": Blend({"rating": 0.8, "mqm": 0.5, "clean": 0.2, "parallel": 0.5}, 0.1, 0.65),
    "other": Blend({"rating": 1.0, "mqm": 0.2}, 0.35, 0.7),
}

# Nobody has scored a development set from Hebrew, so people's scores of other directions help.
_TESTS = {
    "hebrew": ("gender", "challenge", "freer", "engines"),
    "from-hebrew": ("from-hebrew", "mqm", "left-out"),
    "other": ("mqm", "mlqe", "left-out"),
}
_COSTS: dict[str, dict[str, tuple[float, ...]]] = {
    "hebrew": {
        "rating": (0.1, 0.3, 0.5, 0.8),
        "mqm": (0, 0.3, 0.6),
        # One wrong word calls for an editor and not for rejection, so these may not cost all.
        "clean": (0.2, 0.35, 0.5, 0.65),
        "gender": (0.2, 0.35, 0.5, 0.65),
    },
    "from-hebrew": {
        "rating": (0.5, 0.8, 1),
        "mqm": (0.15, 0.3, 0.5, 0.7),
        "clean": (0.1, 0.2, 0.35),
    },
    "other": {
        "rating": (0.8, 0.9, 1),
        "mqm": (0, 0.15, 0.3, 0.5, 0.7),
        "clean": (0, 0.05, 0.1, 0.2),
        "parallel": (0, 0.1, 0.3),
    },
}
_RIGHT_REJECTED = 0.005
# At nine in ten, hardly a right translation from Hebrew would be published.
_SOUND_SHARE = 0.8
_USELESS, _ACCEPTABLE_SHARE = 30, 0.9


class Development:
    """The development split of the tests on real errors."""

    def __init__(self, data_dir: Path | None, max_rows: int | None = None) -> None:
        names = dict.fromkeys(name for group in _TESTS.values() for name in group)
        self.tests = {name: TESTS[name]("development", data_dir, max_rows) for name in names}
        self.sides: dict[tuple[str, Direction], tuple[Sequence[str], Sequence[str]]] = {
            (name, direction): ([source for source, _ in pairs], [target for _, target in pairs])
            for name, test in self.tests.items()
            for direction, pairs in test.pairs.items()
        }
        self._rules = {key: find_errors(*sides, key[1]) for key, sides in self.sides.items()}

    def results(self, found: Found, blends: Blends, name: str, spans: bool = False) -> list[Result]:
        """Return a test's figures that have a target, or else its first."""
        test = self.tests[name]
        scored = {way: self._scored(found, blends, (name, way), spans) for way in test.pairs}
        results = test.results(scored, resamples=0)
        return [result for result in results if result.target is not None] or results[:1]

    def figures(self, found: Found, blends: Blends) -> dict[str, float]:
        return {
            f"{name}{number or ''}": result.value
            for name in self.tests
            for number, result in enumerate(self.results(found, blends, name, spans=True))
        }

    def fit(self, found: Found) -> Blends:
        places = (self._hebrew_verdicts, self._from_hebrew_verdicts, self._other_verdicts)
        return {
            group: self._search(found, group, place)
            for group, place in zip(GROUPS, places, strict=True)
        }

    def _search(self, found: Found, group: str, place: Callable[[Found, Blend], Blend]) -> Blend:
        def worth(blend: Blend) -> float:
            results = [
                result
                for name in _TESTS[group]
                for result in self.results(found, dict.fromkeys(GROUPS, blend), name)
            ]
            # Passing a target by far is worth less than coming closer to another.
            return np.nansum(
                [r.value - 0.8 * max(0, r.value - (r.target or 1) - 0.03) for r in results]
            )

        best = FIRST_GUESS[group]
        for name, values in [*_COSTS[group].items()] * 2:
            tried = (replace(best, costs={**best.costs, name: cost}) for cost in values)
            best = max((place(found, blend) for blend in tried), key=worth)
        return best

    def _hebrew_verdicts(self, found: Found, blend: Blend) -> Blend:
        """Put `publish` where as many right translations miss it as wrong ones reach it."""
        merits = _merits(found["challenge", EN_HE], blend)
        count = len(self.tests["challenge"].cases)  # type: ignore[attr-defined]
        wrong, right = merits[:count], merits[count:]
        bars = np.sort(merits)
        gaps = (right[:, None] < bars).mean(0) - (wrong[:, None] >= bars).mean(0)
        return _with_verdicts(blend, float(bars[np.abs(gaps).argmin()]), right)

    def _from_hebrew_verdicts(self, found: Found, blend: Blend) -> Blend:
        """Put `publish` where four in five above it have no major error."""
        test = self.tests["from-hebrew"]
        [merits] = (_merits(found["from-hebrew", way], blend) for way in test.pairs)
        order = np.argsort(-merits)
        sound = ~test.has_major()  # type: ignore[attr-defined]
        publish = _last(merits[order], sound[order], _SOUND_SHARE)
        return _with_verdicts(blend, publish, right=merits[sound])

    def _other_verdicts(self, found: Found, blend: Blend) -> Blend:
        """Put `publish` where nine in ten above it are acceptable to their raters."""
        test = self.tests["mlqe"]
        merits = np.concatenate([_merits(found["mlqe", way], blend) for way in test.pairs])
        ratings = np.array([row.rating for row in test.rows])  # type: ignore[attr-defined]
        order = np.argsort(-merits)
        publish = _last(merits[order], ratings[order] >= ACCEPTABLE, _ACCEPTABLE_SHARE)
        reject = _last(merits[order[::-1]], ratings[order[::-1]] < _USELESS, 0.5)
        return replace(blend, publish=publish, reject=_below(reject, 0.7 * publish))

    def _scored(
        self, found: Found, blends: Blends, key: tuple[str, Direction], spans: bool
    ) -> Scored:
        if spans:
            assessment = found[key].assessment(blends, Thresholds.publish)
        else:
            assessment = Assessment(found[key].quality(blends), [[]] * len(self._rules[key]))
        return merge(assessment, self._rules[key], Thresholds())


def _merits(findings: Findings, blend: Blend) -> Floats:
    return blend.merit(findings.chances[findings.starts])


def _with_verdicts(blend: Blend, publish: float, right: Floats) -> Blend:
    reject = _below(np.quantile(right, _RIGHT_REJECTED), publish / 4)
    return replace(blend, publish=publish, reject=reject)


def _last(merits: Floats, hits: NDArray[np.bool_], share: float) -> float:
    """Return the last merit up to which that share of the rows are hits, or else the first."""
    enough = np.flatnonzero(hits.cumsum() >= share * np.arange(1, len(hits) + 1))
    return float(merits[enough[-1] if len(enough) else 0])


def _below(value: float | np.floating, limit: float) -> float:
    return min(float(value), limit)
