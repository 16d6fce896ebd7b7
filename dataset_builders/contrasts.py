"""Model-written sentences, each with right translations and minimally different wrong ones.

A line is `English <tab> Hebrew [<tab> a freer Hebrew]`. The Hebrew holds slots,
`{right|other:type|...}`, where the type is an error type or `ok`. An omission names the English
words that were lost: `{הדלת הכבדה|הדלת:omission=heavy}`.
"""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from tirgum.exceptions import InputError
from tirgum.spans import ERROR_TYPES, ErrorSpan, Severity

CONTRASTS = Path(__file__).parent / "data" / "contrasts"

SLOT = re.compile(r"\{([^{}]*)\}")

_WORD = re.compile(r"\w+(?:['\"׳״.,:]\w+)*")


@dataclass(frozen=True)
class Option:
    text: str
    type: str = "ok"
    severity: Severity = "major"
    lost: str = ""
    """The source's words, for an omission."""


@dataclass(frozen=True)
class Wrong:
    target: str
    type: str
    errors: list[ErrorSpan]


@dataclass(frozen=True)
class Contrast:
    source: str
    right: str
    also_right: list[str]
    """Valid variants and the free translation."""
    wrong: list[Wrong]


def read_contrasts(path: Path) -> list[Contrast]:
    contrasts = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        try:
            contrasts.append(_contrast(*line.split("\t")))
        except (TypeError, ValueError) as error:
            raise InputError(f"{path}, line {number}: {error}") from error
    return contrasts


def changed_words(right: str, wrong: str) -> list[tuple[int, int]]:
    """Return the spans of `wrong` that differ; where words were only lost, the next word's."""
    words = list(_WORD.finditer(wrong))
    matcher = SequenceMatcher(None, _WORD.findall(right), _WORD.findall(wrong), autojunk=False)
    changes = [(a, b) for action, _, _, a, b in matcher.get_opcodes() if action != "equal"]
    if spans := [(words[a].start(), words[b - 1].end()) for a, b in changes if a < b]:
        return spans
    if not changes and wrong != right:  # only punctuation or symbols differ
        return [(0, len(wrong))]
    return [words[min(a, len(words) - 1)].span() for a, _ in changes if words]


def _contrast(source: str, pattern: str, free: str = "") -> Contrast:
    def filled(text: str) -> str:
        text = SLOT.sub(lambda slot: slot[1].split("|")[0], text)
        return re.sub(r" (?=[.,?!](?: |$))", "", " ".join(text.split()))

    right = filled(pattern)
    also_right, wrong = [free] if free else [], []
    for slot in SLOT.finditer(pattern):
        for option in options(slot[1])[1:]:
            target = filled(pattern[: slot.start()] + option.text + pattern[slot.end() :])
            if option.type == "ok":
                also_right.append(target)
            elif target != right:
                wrong.append(Wrong(target, option.type, _errors(option, source, right, target)))
    return Contrast(source, right, also_right, wrong)


def options(slot: str) -> list[Option]:
    """Read what stands between a slot's braces."""
    right, *others = slot.split("|")
    found = [Option(right)]
    for other in others:
        text, label = other.rsplit(":", 1)
        kind, _, lost = label.removeprefix("~").partition("=")
        if kind != "ok" and kind not in ERROR_TYPES:
            raise ValueError(f"unknown error type {kind!r}")
        found.append(Option(text, kind, "minor" if label[0] == "~" else "major", lost))
    return found


def omission(source: str, option: Option) -> ErrorSpan:
    whole = re.search(rf"(?<!\w){re.escape(option.lost)}(?!\w)", source)
    start = whole.start() if whole else source.index(option.lost)
    end = start + len(option.lost)
    return ErrorSpan(start=start, end=end, side="source", type="omission", severity=option.severity)


def _errors(option: Option, source: str, right: str, target: str) -> list[ErrorSpan]:
    if option.type == "omission":
        return [omission(source, option)]
    return [
        ErrorSpan(start=start, end=end, side="target", type=option.type, severity=option.severity)
        for start, end in changed_words(right, target)
    ]
