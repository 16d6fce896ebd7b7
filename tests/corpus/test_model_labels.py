from random import Random

import pytest

from tirgum.dataset_builders.contrasts import Option, options
from tirgum.dataset_builders.engine_labels import labelled
from tirgum.dataset_builders.from_hebrew import Line, lines

SPLITS = ("train", "development", "test")


def quoted(row):
    sides = {"source": row.source, "target": row.target}
    return [(sides[e["side"]][e["start"] : e["end"]], e["type"], e["severity"]) for e in row.errors]


def test_several_errors_are_drawn_and_each_is_placed():
    parts = [
        options("Yesterday|:omission=אתמול"),
        [Option(" the ")],
        options("old minister|old singer:sense"),
        [Option(" ")],
        options("left|went out:~mistranslation"),
        [Option(" ")],
        options("early|:~omission=מוקדם"),
        [Option(".")],
    ]
    line = Line("אתמול השר הזקן עזב מוקדם.", parts)
    right, wrong = (line.translation(Random(0), chance) for chance in (0, 1))
    assert (right.target, right.errors) == ("Yesterday the old minister left early.", [])
    assert (wrong.target, wrong.score) == ("the old singer went out.", -12 / 5)
    assert quoted(wrong) == [
        ("אתמול", "omission", "major"),
        ("singer", "sense", "major"),
        ("went out", "mistranslation", "minor"),
        ("מוקדם", "omission", "minor"),
    ]


@pytest.mark.parametrize("split", SPLITS)
def test_every_drawn_translation_is_tidy_and_wrong_only_where_it_says(split):
    random = Random(0)
    for line in lines(split):
        right, drawn = line.translation(random, 0), line.translation(random, 0.6)
        assert not right.errors
        assert not set("{}|") & set(drawn.target)
        assert drawn.target == " ".join(drawn.target.split())
        for error, (text, *_) in zip(drawn.errors, quoted(drawn), strict=True):
            assert len(text) == error["end"] - error["start"]


def test_the_splits_share_no_sentence():
    sources = [{line.source for line in lines(split)} for split in SPLITS]
    assert all(sources)
    assert len(set().union(*sources)) == sum(map(len, sources))


def test_the_engines_labels_fit_their_text(data_dir):
    rows = [row for _, outputs in labelled(data_dir) for row in outputs]
    assert len(rows) > 9000
    for row in rows:
        assert 0 <= row.rating <= 100
        for error, (text, *_) in zip(row.errors, quoted(row), strict=True):
            assert len(text.strip()) == error["end"] - error["start"] > 0
