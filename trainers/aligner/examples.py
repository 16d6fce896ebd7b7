"""What the aligner learns from: pairs with whichever labels their source can give."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp

from tirgum.dataset_builders.contrasts import changed_words
from tirgum.dataset_builders.sources.judgements import Judgement, mqm_penalty, mqm_rate
from tirgum.spans import ErrorSpan, Side

# What raters give a person's translation, on average.
_HUMAN_RATING = 0.88
_NEGATION = re.compile(r"\b(not|no|never|cannot|\w+n['’]t)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Example:
    source: str
    target: str
    labels: Mapping[str, float]
    """From 0 to 1, for those of the head's `OUTPUTS` that are known."""
    errors: Sequence[ErrorSpan] | None = None
    """None if it is not known which words are wrong."""
    certainty: float = 1.0
    """The chance that a word in one of `errors` is really wrong."""
    weight: float = 1.0
    """How much its `rating` and `mqm` count: most where people gave them."""


#: Pairs that share a batch, so that those with one source can be ranked against each other.
type Group = Sequence[Example]


def mqm_label(target: str, errors: Sequence[ErrorSpan]) -> float:
    return exp(-2 * mqm_rate(target, errors))


def right(source: str, target: str) -> Example:
    labels = {"rating": _HUMAN_RATING, "mqm": 0.95, "clean": 1, "gender": 1, "parallel": 1}
    return Example(source, target, labels, [], weight=0.1)


def judged(row: Judgement) -> Example:
    """Return a translation in which somebody marked every error."""
    clean = exp(-0.4 * mqm_penalty(row.errors))
    labels = {"mqm": mqm_label(row.target, row.errors), "clean": clean, "parallel": 1.0}
    return Example(row.source, row.target, labels, row.errors)


def marked(side: Side, kind: str, spans: Iterable[tuple[int, int]]) -> list[ErrorSpan]:
    return [ErrorSpan(start=a, end=b, side=side, type=kind, severity="major") for a, b in spans]


def wrong(
    source: str, target: str, errors: Sequence[ErrorSpan], base: Example | None = None
) -> Example:
    """Return a translation with known errors that still says most of what its source says."""
    labels = {
        "mqm": mqm_label(target, errors),
        "clean": 0,
        "gender": float(all(error["type"] != "gender" for error in errors)),
    }
    if base and [error["type"] for error in errors] == ["negation"] and source == base.source:
        # A lost negation has no word of its own: show the English one, and where it should be.
        negations = [word.span() for word in _NEGATION.finditer(source)]
        errors = marked("target", "negation", changed_words(base.target, target))
        errors += marked("source", "negation", negations * (len(target) < len(base.target)))
    return Example(source, target, labels, errors, weight=0.1)


def misaligned(source: str, target: str, shared: float = 0.0) -> Example:
    """Return a pair whose sides have only this share of their content in common."""
    labels = {"rating": 0.7 * shared, "mqm": 0.5 * shared, "clean": 0, "parallel": 0}
    return Example(source, target, labels, weight=0.1)


def reverse(example: Example, rated: bool = False) -> Example:
    """Swap the sides. The error is then in words that nobody marked.

    It keeps its rating only in a set whose wrong translations are `rated` too: were all ratings in
    a direction alike, the model would predict no other.
    """
    errors: list[ErrorSpan] | None = [] if example.errors == [] else None
    lost = ("gender",) if rated else ("gender", "rating")
    labels = {name: label for name, label in example.labels.items() if name not in lost}
    return replace(
        example, source=example.target, target=example.source, labels=labels, errors=errors
    )
