"""The named sets that a config's `mixture` draws on."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from tirgum.dataset_builders.en_he.public import STARTER
from tirgum.dataset_builders.sources import (
    judgements,
    ntrex,
    paracrawl,
    tatoeba,
    tatoeba_laser,
    unimorph,
    wmt_news,
)
from tirgum.dataset_builders.sources.base import Source
from tirgum.trainers.aligner.examples import Group
from tirgum.trainers.aligner.sets import (
    corpus,
    engine_errors,
    engines,
    from_hebrew,
    human,
    multilingual,
    people,
    written,
)


class Set(NamedTuple):
    groups: Callable[[Random, Path | None], Iterable[Group]]
    sources: Sequence[Source]


SETS = {
    "mlqe-pe": Set(human.mlqe_pe, [judgements.MLQE_PE]),
    "indic": Set(human.indic, [judgements.WMT23_QE]),
    "mqm": Set(human.mqm, [judgements.WMT23_QE]),
    "corpus": Set(corpus.corrupted, [tatoeba.SOURCE, ntrex.SOURCE, unimorph.SOURCE]),
    "contrasts": Set(written.contrasts, [STARTER]),
    "paragraphs": Set(written.paragraphs, [STARTER]),
    "gender": Set(people.gender, [STARTER, tatoeba.SOURCE, ntrex.SOURCE, unimorph.SOURCE]),
    "engines": Set(engines.engines, [wmt_news.SOURCE]),
    "engine-errors": Set(engine_errors.engine_errors, [wmt_news.SOURCE, STARTER]),
    "from-hebrew": Set(from_hebrew.from_hebrew, [STARTER]),
    "short": Set(multilingual.short, [tatoeba_laser.SOURCE]),
    "news": Set(multilingual.news, [ntrex.SOURCE]),
    "mined": Set(multilingual.mined, [paracrawl.SOURCE]),
}
