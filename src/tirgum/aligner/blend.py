"""From the head's several outputs to one score."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tirgum.aligner.head import OUTPUTS
from tirgum.scorers.base import Thresholds

type Floats = NDArray[np.floating]

#: Each has its own blend: only into Hebrew and out of it has the model learnt what an error-free
#: text is.
GROUPS = ("hebrew", "from-hebrew", "other")


@dataclass(frozen=True)
class Blend:
    costs: Mapping[str, float]
    """For each output, the share of the merit that is lost as it falls from 1 to 0."""
    reject: float
    publish: float
    """The merits that become the default thresholds on the 0-5 scale."""

    def merit(self, chances: Floats) -> Floats:
        """Return a figure from 0 to 1 for each row of `OUTPUTS`."""
        costs = np.array([self.costs.get(name, 0.0) for name in OUTPUTS])
        return (1 - costs * (1 - chances)).prod(-1)

    def score(self, chances: Floats) -> Floats:
        knots = [0, Thresholds.reject, Thresholds.publish, 5]
        return np.interp(self.merit(chances), [0, self.reject, self.publish, 1], knots)


def read_blends(fields: Mapping[str, Any]) -> dict[str, Blend]:
    """A group with no blend of its own takes that of the other directions."""
    return {group: Blend(**fields.get(group, fields["other"])) for group in GROUPS}
