"""Model-written Hebrew, with English translations that can hold any number of an engine's errors.

A line is `Hebrew <tab> English`. The English has the slots of `contrasts.py`, which here are
independent of each other, and `~` before an error's type makes it minor.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from zlib import crc32

from tirgum.dataset_builders.contrasts import SLOT, Option, changed_words, omission, options
from tirgum.dataset_builders.sources.judgements import Judgement, mqm_rate
from tirgum.spans import ErrorSpan

FOLDER = Path(__file__).parent / "data" / "from_hebrew"

#: From a good engine to a poor one: the chance that it goes wrong in a slot.
CHANCES = (0.12, 0.3, 0.6)


@dataclass(frozen=True)
class Line:
    source: str
    parts: Sequence[Sequence[Option]]
    """The translation in pieces. Fixed text is a piece with one option."""

    def translation(self, random: Random, chance: float) -> Judgement:
        """Draw a translation that goes wrong in each slot with this chance."""
        text, errors = "", []
        for part in self.parts:
            wrong = [option for option in part if option.type != "ok"]
            right = [option for option in part if option.type == "ok"]
            option = random.choice(wrong if wrong and random.random() < chance else right)
            # An empty option leaves a space too many.
            if re.match(r" |[.,?!:;](?: |$)", option.text):
                text = text.removesuffix(" ")
            piece = option.text if text else option.text.lstrip()
            errors += self._errors(option, part[0].text, piece, len(text))
            text += piece
        text = text.rstrip()
        errors = [e for e in errors if e["side"] == "source" or e["end"] <= len(text)]
        return Judgement(self.source, text, -mqm_rate(text, errors), errors=errors)

    def _errors(self, option: Option, right: str, piece: str, at: int) -> list[ErrorSpan]:
        if option.type == "ok":
            return []
        if option.type == "omission":
            return [omission(self.source, option)]
        spans = changed_words(right, piece) or [(0, 0)]
        start, end = at + spans[0][0], at + spans[-1][1]
        kind, severity = option.type, option.severity
        return [ErrorSpan(start=start, end=end, side="target", type=kind, severity=severity)]


def lines(split: str) -> list[Line]:
    """A sentence's split depends on its text alone. The two small ones each have one in 14."""
    found = []
    for path in sorted(FOLDER.glob("*.tsv")):
        for row in path.read_text(encoding="utf-8").splitlines():
            source, pattern = row.split("\t")
            if {0: "test", 1: "development"}.get(crc32(source.encode()) % 14, "train") == split:
                pieces = enumerate(SLOT.split(pattern))
                parts = [options(text) if n % 2 else [Option(text)] for n, text in pieces]
                found.append(Line(source, parts))
    return found
