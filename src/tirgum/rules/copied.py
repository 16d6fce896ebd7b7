"""The source, or a stretch of it, was left untranslated."""

import regex

from tirgum.languages import Direction
from tirgum.rules.identifier import are_relatives
from tirgum.rules.marking import mark, mark_all
from tirgum.rules.markup import prose
from tirgum.rules.words import is_translatable, plain_words
from tirgum.spans import ErrorSpan, Severity

_LONGEST_NAME = 5
_FEWEST_WORDS = 3
_NEAR_COPY = 0.85
_TITLE, _LONGEST_PARTICLE = 0.6, 3
_SENTENCE_END = regex.compile(r"(?<!\b(?:Inc|Ltd|Co))[.!?]\W*$")
# Quotations and bracketed glosses are often kept in the original on purpose.
_QUOTED = regex.compile(r"""["“„«(][^"“”„«»()]{1,300}["”“»)]""")
_LATIN_RUN = regex.compile(r"(?<![\w'’-])[A-Za-z][A-Za-z'’]*+(?:,? [A-Za-z][A-Za-z'’]*+){3,}")


def is_copy(source: str, target: str) -> bool:
    return source.split() == target.split() != []


def check(source: str, target: str, direction: Direction, titles: bool = True) -> list[ErrorSpan]:
    """With `titles`, a copied citation is left to an editor and is not critical."""
    if direction.source == direction.target:
        return []
    source_words, target_words = plain_words(source), plain_words(target)
    known = {word.casefold() for word in source_words}
    shared = [word for word in target_words if word.casefold() in known]
    kept = [word for word in shared if is_translatable(word)]
    if not kept:
        return []
    severity: Severity = "major" if titles and _may_be_title(kept, direction) else "critical"
    if len(shared) == len(target_words):
        # "Cancel" must be translated and "Firefox" must not; only a person or a glossary knows.
        may_be_name = not _SENTENCE_END.search(target[-10:]) and (
            (len(kept) == 1 and kept[0].isascii())
            or (len(kept) <= _LONGEST_NAME and not _common_words(kept))
        )
        return [mark_all(target, "target", "untranslated", "major" if may_be_name else severity)]
    if _common_words(kept) < _FEWEST_WORDS or are_relatives(*direction):
        return []
    if len("".join(shared)) >= _NEAR_COPY * len("".join(target_words)):
        return [mark_all(target, "target", "untranslated", severity)]
    if direction.target.endswith("Latn"):
        return []
    unquoted = _QUOTED.sub(lambda match: "|" * len(match[0]), prose(target))
    return [
        mark(run.span(), "target", "untranslated")
        for run in _LATIN_RUN.finditer(unquoted)
        if _common_words(run[0].split()) >= _FEWEST_WORDS and run[0] in source
    ]


def _may_be_title(words: list[str], direction: Direction) -> bool:
    """Between languages in Latin letters, citations and the titles of works are often kept."""
    latin = all(language.endswith("Latn") for language in direction)
    later = [word for word in words[1:] if len(word) > _LONGEST_PARTICLE]
    capitals = sum(word.istitle() for word in later)
    # German capitalises every noun.
    return latin and direction.source[:3] != "deu" and capitals >= max(3, _TITLE * len(later))


def _common_words(words: list[str]) -> int:
    return sum(not word[0].isupper() for word in words)
