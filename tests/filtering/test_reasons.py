import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tirgum.exceptions import ConfigError, InputError
from tirgum.filtering.duplicates import KeySet, essence

GOOD = "The weather is very nice today.", "Das Wetter ist heute sehr schön."
COPY = ("This line was never translated at all.",) * 2


def rejected(tmp_path):
    lines = (tmp_path / "out/rejected.tsv").read_text().splitlines()
    return {int(cells[-2]): cells[-3] for cells in (line.split("\t") for line in lines)}


def test_each_fault_gets_its_reason_and_line(run, corpus, pairs, tmp_path):
    faults = [
        (GOOD, None),
        (("Nothing answers this.", " "), "empty"),
        (("Nothing answers this.", " "), "empty"),
        (COPY, "copy"),
        (COPY, "copy"),
        (("THE WEATHER is very nice, today", "das wetter ist heute sehr SCHÖN!"), "duplicate"),
        ((GOOD[0], "Heute ist das Wetter wirklich gut."), None),
        ((GOOD[0], "Il fait vraiment très beau aujourd'hui dans notre ville."), "wrong_language"),
        ((GOOD[0], "Das Wetter ist heute sehr schÃ¶n."), "broken_text"),
        (("one column",), "malformed"),
        (("",), "empty"),
        (("Add To Cart", "Add to cart"), "copy"),
        (
            (
                "Maps of the Great Rivers in Northern Canada and Alaska",
                "Maps of the Great Rivers in Northern Canada und Alaska",
            ),
            "copy",
        ),
        (("OK", "OK"), None),
        (("Yes.", "Ja."), None),
    ]
    rows = pairs(20) + [row for row, _ in faults]
    summary = run(corpus(rows))

    assert rejected(tmp_path) == {21 + n: why for n, (_, why) in enumerate(faults) if why}
    kept = pairs(20) + [row for row, why in faults if not why]
    assert (tmp_path / "out/kept.tsv").read_bytes() == corpus(kept, "kept.tsv").read_bytes()
    assert (summary.rows, summary.kept, summary.reasons["copy"]) == (35, 24, 4)
    assert "line 30: expected 2 columns" in summary.notices[0]


def test_checks_can_be_turned_off(run, corpus):
    assert run(corpus([GOOD, GOOD, COPY]), skip=["duplicate", "copy"]).kept == 3
    with pytest.raises(ConfigError, match="cannot skip"):
        run(corpus([GOOD]), skip=["typos"])


def test_rows_carry_their_own_directions(run, tmp_path):
    rows = [
        ("Good morning to all of you.", "Dobré ráno vám všem.", "cs"),
        ("Good morning to all of you.", "Dobré ráno vám všem.", "sk"),
        ("Good morning to all of you.", "Dobré ráno vám všem.", "he"),
        ("We are going home now.", "Kei te hoki mātou ki te kāinga ināianei.", "rar"),
        ("Good morning.", "Guten Morgen.", None),
    ]
    objects = [{"source": s, "target": t, "src_lang": "en", "tgt_lang": to} for s, t, to in rows]
    (path := tmp_path / "in.jsonl").write_text("".join(json.dumps(o) + "\n" for o in objects))

    assert run(path, languages=()).directions == {
        "eng_Latn-ces_Latn": {"kept": 1},
        "eng_Latn-slk_Latn": {"kept": 1},
        "eng_Latn-heb_Hebr": {"wrong_language": 1},
        "eng_Latn-rar_Latn": {"kept": 1},
        "unknown": {"malformed": 1},
    }


def test_a_corpus_with_no_languages_is_refused_and_can_be_retried(run, corpus):
    with pytest.raises(ConfigError, match="--src-lang"):
        run(corpus([GOOD]), languages=())
    assert run(corpus([GOOD])).kept == 1


def test_either_side_of_a_test_set_is_kept_out(run, corpus, pairs, tmp_path):
    rows = pairs(6)
    tokenised = corpus([(rows[1][1].upper().replace(".", " ."),), ("",)], "test.de")
    parallel = corpus([("source", "target"), (rows[4][0], "Etwas anderes.")], "dev.tsv")
    run(corpus(rows), exclude=[tokenised, parallel])

    assert rejected(tmp_path) == {2: "test_set", 5: "test_set"}
    with pytest.raises(InputError, match="does not exist"):
        run(corpus(rows), exclude=[tmp_path / "missing.de"])


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Straße", "STRASSE!", True),
        ("“Don’t”", "dont", True),
        ("\u200fשלום, עולם", "שלום עולם.", True),
        ("café", "cafe\u0301", True),
        ("你好，世界。", "你好世界", True),
        ("$5", "€5", False),
        ("काम", "कम", False),
    ],
)
def test_what_counts_as_the_same_text(first, second, same):
    assert (essence(first) == essence(second)) is same


@given(st.text(st.characters(codec="ascii")))
def test_the_shortcut_for_ascii_changes_nothing(text):
    assert essence(text) == essence(text + "…")


@given(st.lists(st.lists(st.integers(0, 40) | st.integers(0, 2**64 - 1))))
def test_the_index_agrees_with_a_set(batches):
    index, seen = KeySet(), set()
    for keys in batches:
        expected = [key in seen or bool(seen.add(key)) for key in keys]
        assert index.add(np.array(keys, np.uint64)).tolist() == expected
