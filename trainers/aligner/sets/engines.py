"""Real engines' Hebrew beside a person's freer translation. Nobody scored it, so a rule does."""

import re
from collections import Counter
from collections.abc import Iterator
from math import exp
from pathlib import Path
from random import Random

from tirgum.dataset_builders.sources import wmt_news
from tirgum.hebrew import plain
from tirgum.trainers.aligner.examples import Example, Group, marked, right
from tirgum.trainers.evaluation.real.freer import split_of

_OUTPUTS = 3
_WORD = re.compile(r"[א-ת][א-ת\u0591-\u05bd\u05bf-\u05c7]+")


def engines(random: Random, data_dir: Path | None) -> Iterator[Group]:
    """A word is suspect if neither person and hardly any other engine wrote it."""
    for segment in wmt_news.segments(data_dir):
        if split_of(segment) != "train":
            continue
        votes = Counter(stem for text in segment.outputs.values() for stem in _stems(text))
        trusted = {stem for stem, count in votes.items() if count > 3}
        trusted.update(*map(_stems, segment.references.values()))
        free = segment.references["refB"]
        outputs = sorted(set(segment.outputs.values()) - {free, ""})
        chosen = random.sample(outputs, min(_OUTPUTS, len(outputs)))
        yield [right(segment.source, free), *(_judged(segment.source, t, trusted) for t in chosen)]


def _stem(word: str) -> str:
    """Ignore the commonest prefixes and optional vowel letters; an ending still counts."""
    return re.sub("^[והבלשכמ]{0,2}(?=...)|(?<=.)[וי](?=..)", "", plain(word))


def _stems(text: str) -> set[str]:
    return set(map(_stem, _WORD.findall(text)))


def _judged(source: str, target: str, trusted: set[str]) -> Example:
    suspects = [word.span() for word in _WORD.finditer(target) if _stem(word[0]) not in trusted]
    errors = marked("target", "mistranslation", suspects)
    share = len(errors) / max(4, len(target.split()))
    labels = {
        "rating": 0.8 * exp(-1.5 * share),
        "mqm": 0.9 * exp(-3 * share),
        "clean": 0.85 * exp(-0.5 * len(errors)),
    }
    return Example(source, target, labels, errors, certainty=0.5, weight=0.3)
