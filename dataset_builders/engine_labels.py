"""Model-labelled ratings and errors for real engines' Hebrew. The text itself is WMT23's.

A row is `line <tab> system <tab> rating [<tab> errors]`. The rating is from 0 to 100, and each
error is `start:end:type:severity`. An omission points into the English.
"""

from collections.abc import Iterator
from pathlib import Path

from tirgum.dataset_builders.sources import wmt_news
from tirgum.dataset_builders.sources.judgements import Judgement
from tirgum.spans import ErrorSpan

LABELS = Path(__file__).parent / "data" / "engine_labels.tsv"


def labelled(data_dir: Path | None = None) -> Iterator[tuple[wmt_news.Segment, list[Judgement]]]:
    """Yield each segment that has labels, with up to five of its outputs."""
    segments = wmt_news.segments(data_dir)
    found: dict[int, list[Judgement]] = {}
    for row in LABELS.read_text(encoding="ascii").splitlines():
        line, system, rating, *errors = row.split()
        segment, score = segments[int(line)], float(rating)
        found.setdefault(segment.line, []).append(
            Judgement(segment.source, segment.outputs[system], score, score, [*map(_span, errors)])
        )
    for number, judgements in found.items():
        yield segments[number], judgements


def _span(text: str) -> ErrorSpan:
    start, end, kind, severity = text.split(":")
    return ErrorSpan(
        start=int(start),
        end=int(end),
        side="source" if kind == "omission" else "target",
        type=kind,
        severity="minor" if severity == "minor" else "major",
    )
