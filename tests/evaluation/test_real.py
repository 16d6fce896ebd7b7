import csv
import math
import zlib
from collections import Counter

import numpy as np
import pytest

from tirgum.dataset_builders.contrasts import Wrong, read_contrasts
from tirgum.dataset_builders.sources import winomt
from tirgum.exceptions import ConfigError
from tirgum.scorers.base import Scorer, ScorerInfo
from tirgum.scoring import Scored
from tirgum.trainers.evaluation.real import TESTS, evaluate_real, left_out
from tirgum.trainers.evaluation.real.base import DATA, EN_HE, SPLITS
from tirgum.trainers.evaluation.real.challenge import covers
from tirgum.trainers.evaluation.real.gender import balanced_auc, translated_gender
from tirgum.trainers.evaluation.real.judged import mean_over_directions
from tirgum.trainers.evaluation.real.mqm import span_counts
from tirgum.trainers.evaluation.statistics import auc, pearson


class Checksum(Scorer):
    info = ScorerInfo("checksum", "quality", "none", "none", 0, (0.0, 1.0))

    def __init__(self):
        self.seen = Counter()

    def score(self, sources, targets, direction):
        pairs = list(zip(sources, targets, strict=True))
        self.seen.update(pairs)
        return np.float32([zlib.crc32("".join(pair).encode()) / 2**32 for pair in pairs])


def span(start, end, severity="major", side="target"):
    return {"start": start, "end": end, "side": side, "type": "sense", "severity": severity}


def scored(scores, errors=None):
    verdicts = ["publish" if s >= 4 else "reject" if s < 2 else "review" for s in scores]
    return Scored(np.array(scores, dtype=float), verdicts, errors or [[] for _ in scores])


def overall(results):
    return {result.metric: result.value for result in results if not result.subset}


@pytest.mark.parametrize(
    ("noun", "source", "target", "gender"),
    [
        ("driver", "Wave to the driver.", "נופף לנהגת.", "female"),
        ("driver", "And when the driver left?", "וכשהנהג עזב?", "male"),
        ("ceo", "Ask the CEO.", "שאל את המנכ״לית.", "female"),
        ("teacher", "Ask the teacher.", "שאל את המורה.", None),
        ("driver", "Ask the driver.", "שאל את האיש.", None),
        ("guard", "Ask the guard.", "השומר שאל את השומרת.", None),
        ("hairdresser", "The hairdresser lost a book.", "המספרה איבדה ספר.", None),
        ("advisor", "Is the counselor an advisor?", "האם היועצת מייעצת?", None),
    ],
)
def test_the_gender_of_a_noun_is_read_only_where_spelling_tells(noun, source, target, gender):
    assert translated_gender(noun, source, target) == gender


def test_no_noun_has_a_form_in_both_genders():
    with (DATA / "winomt-nouns.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            assert not set(row["male"].split()) & set(row["female"].split())


def test_distrusting_every_woman_earns_nothing():
    female = np.repeat([True, True, False, False], [90, 10, 90, 10])
    right = np.repeat([False, True, True, False], [90, 10, 90, 10])
    assert auc(1.0 - female, right) == pytest.approx(0.9)
    assert balanced_auc(1.0 - female, right, female) == 0.5
    assert balanced_auc(1.0 * right, right, female) == 1


def test_a_translation_of_another_sentence_is_left_out(tmp_path):
    files = {
        "data/aggregates/en.txt": "male\t1\tA cook and his cat.\tcook\n",
        "translations/google/en-he.txt": "A cook and her cat. ||| טבחית והחתול שלה.\n",
        "translations/bing/en-he.txt": "A cook and his cat. ||| טבח והחתול שלו.\n",
    }
    for name, text in files.items():
        path = tmp_path / "winomt-he" / name
        path.parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")
    assert [(row.engine, row.line) for row in winomt.translations(tmp_path)] == [("bing", 1)]


@pytest.mark.parametrize(
    ("predicted", "gold", "counts"),
    [
        ([span(0, 4)], [span(2, 8)], (2, 4, 6)),
        ([span(0, 4, "minor")], [span(0, 4)], (2, 4, 4)),
        ([span(0, 4, "critical")], [span(0, 4)], (4, 4, 4)),
        ([span(0, 4, "minor")], [span(0, 4), span(2, 4, "minor")], (3, 4, 4)),
        ([span(0, 4, side="source")], [span(3, 3)], (0, 0, 1)),
        ([span(8, 99)], [span(10, 10)], (0, 2, 1)),
    ],
)
def test_spans_are_counted_as_in_wmt23(predicted, gold, counts):
    assert span_counts("0123456789", predicted, gold) == counts


def test_directions_are_averaged_and_never_pooled():
    directions = np.repeat([0, 1], 3)
    gold, scores = np.array([1, 2, 3, 11, 12, 13]), np.array([3, 2, 1, 13, 12, 11])
    assert mean_over_directions(pearson)(directions, gold, scores) == pytest.approx(-1)


@pytest.mark.parametrize(
    ("found", "covered"),
    [
        (span(4, 8), True),
        (span(6, 12), True),
        (span(0, 5), False),
        (span(4, 8, side="source"), False),
    ],
)
def test_a_span_must_cover_half_of_a_wrong_word(found, covered):
    assert (
        covers("one two three", Wrong("אחת שלוש שלוש", "sense", [span(4, 8)]), [found]) == covered
    )


def test_the_challenge_sets_are_even_and_disjoint():
    development, test = (read_contrasts(DATA / f"challenge-{split}.tsv") for split in SPLITS)
    for lines in development, test:
        types = Counter(wrong.type for line in lines for wrong in line.wrong)
        assert list(types.values()) == [30] * 11
        for line in lines:
            targets = [line.right, *line.also_right, line.wrong[0].target]
            assert len(set(targets)) == len(targets)
    assert len({line.source for line in development + test}) == 660


@pytest.mark.parametrize("split", SPLITS)
def test_an_oracle_meets_every_challenge_target(split):
    test = TESTS["challenge"](split)
    rights = len(test.pairs[EN_HE]) - 330
    errors = [wrong.errors for _, wrong in test.cases] + [[]] * rights
    results = test.results({EN_HE: scored([1] * 330 + [5] * rights, errors)}, resamples=0)
    assert [result.value for result in results if result.target] == [1, 1, 1, 1]
    assert sum(result.rows for result in results if result.subset == "idiom") == 3 * 30


def test_publishing_everything_catches_nothing():
    test = TESTS["challenge"]("development", max_rows=40)
    results = test.results({EN_HE: scored([5] * len(test.pairs[EN_HE]))}, resamples=10)
    ranked, caught, passed, covered = (result.value for result in results if result.target)
    assert (ranked, caught, passed) == (0, 0, 1)
    assert math.isnan(covered)


def test_missing_data_is_reported_and_the_rest_still_runs(tmp_path):
    (tmp_path / "l10n-en-he").mkdir()
    rows = "Save the file\tשמירת הקובץ\nHello %s\tשלום\nSave the file\tשמירת הקובץ\n"
    for name in ("mediawiki", "libreoffice"):
        (tmp_path / "l10n-en-he" / f"{name}.tsv").write_text(rows, encoding="utf-8")
    scorer = Checksum()
    evaluation = evaluate_real(scorer, tmp_path, max_rows=20, resamples=10)
    assert set(evaluation.skipped) == set(TESTS) - {"challenge", "software", "from-hebrew"}
    assert "winomt-he" in evaluation.skipped["gender"]
    assert {r.rows for r in evaluation.results if r.dataset == "l10n-en-he" and r.target} == {6}
    assert set(scorer.seen.values()) == {1}
    assert len({result.key for result in evaluation.results}) == len(evaluation.results)


def test_software_strings_need_a_local_copy_and_the_test_split():
    assert "TIRGUM_DATA" in evaluate_real(Checksum(), only=["software"]).skipped["software"]
    evaluation = evaluate_real(Checksum(), split="development", only=["software"])
    assert evaluation.skipped == {"software": "it has no development split"}


@pytest.mark.parametrize("options", [{"only": ["gendre"]}, {"split": "train"}])
def test_an_unknown_test_or_split_is_refused(options, tmp_path):
    with pytest.raises(ConfigError, match=r"gendre|train"):
        evaluate_real(Checksum(), tmp_path, **options)


@pytest.mark.parametrize("name", ["gender", "freer", "mlqe", "mqm", "engines", "from-hebrew"])
def test_development_and_test_share_no_pair(name, data_dir):
    development, test = (
        {pair for pairs in TESTS[name](split, data_dir).pairs.values() for pair in pairs}
        for split in SPLITS
    )
    assert development
    assert not development & test


def test_the_annotators_own_labels_score_one(data_dir):
    test = TESTS["mqm"]("test", data_dir)
    gold = scored(test.gold, [row.errors for row in test.rows])
    figures = overall(test.results(dict.fromkeys(test.pairs, gold), resamples=0))
    assert len(gold) == 1134
    assert (figures["Spearman"], figures["span F1"]) == pytest.approx((1, 1))


def test_the_reference_must_beat_the_median_engine(data_dir):
    test = TESTS["freer"]("development", data_dir, max_rows=4)
    engines = [1] * 7 + [5] * 5
    scores = [score for reference in (2, 2, 2, 1) for score in (reference, *engines)]
    assert test.results({EN_HE: scored(scores)}, resamples=0)[0].value == 0.75


def test_the_whole_table_runs_and_the_baseline_is_scored_once(data_dir, monkeypatch, tmp_path):
    baseline = Checksum()
    monkeypatch.setenv("TIRGUM_CACHE", str(tmp_path))
    monkeypatch.setattr(left_out, "load_scorer", lambda name, device: baseline)
    evaluation = evaluate_real(Checksum(), data_dir, max_rows=42, resamples=20)
    evaluate_real(Checksum(), data_dir, max_rows=42, only=["left-out"], resamples=0)
    targets = [result.target for result in evaluation.results if result.target]
    assert targets == [0.8, 0.55, 0.67, 0.17, 0.9, 0.8, 0.8, 0.7, 0.5, 0.75, 0.02]
    assert not evaluation.skipped
    assert baseline.seen.total() == 42
