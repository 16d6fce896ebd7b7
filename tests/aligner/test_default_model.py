import subprocess
import sys

import numpy as np
import pytest

from tirgum.aligner.blend import read_blends
from tirgum.languages import Direction
from tirgum.scorers.registry import DEFAULT_FOLDER, load_scorer

EN_HE = Direction.of("en", "he")
SOURCE = "The engineer said that she had finished the long report."
RIGHT = "המהנדסת אמרה שהיא סיימה את הדוח הארוך."
WRONG = {
    "gender": ("המהנדס אמר שהוא סיים את הדוח הארוך.", "target", "המהנדס"),
    "negation": ("המהנדסת אמרה שהיא לא סיימה את הדוח הארוך.", "target", "לא"),
    "omission": ("המהנדסת אמרה שהיא סיימה.", "source", "report"),
}
UNRELATED = "מחר צפוי גשם כבד בצפון הארץ."


@pytest.fixture(scope="module")
def scorer():
    return load_scorer(None, "cpu")


@pytest.mark.parametrize("kind", WRONG)
def test_an_error_is_found_named_and_placed(scorer, kind):
    target, side, word = WRONG[kind]
    found = scorer.assess([SOURCE] * 2, [RIGHT, target], EN_HE)
    assert found.scores[0] >= scorer.thresholds.publish > found.scores[1]
    assert not found.errors[0]
    text = SOURCE if side == "source" else target
    marked = [
        text[e["start"] : e["end"]]
        for e in found.errors[1]
        if (e["side"], e["type"]) == (side, kind)
    ]
    assert word in " ".join(marked).split()


def test_niqqud_changes_neither_score_nor_span(scorer):
    plain = WRONG["negation"][0]
    pointed = plain.replace("לא", "לֹא").replace("אמרה", "אָמְרָה")
    found = scorer.assess([SOURCE] * 2, [plain, pointed], EN_HE)
    assert found.scores[0] == pytest.approx(found.scores[1], abs=0.02)
    assert "לֹא" in [pointed[e["start"] : e["end"]] for e in found.errors[1]]


def test_an_error_at_the_end_of_a_long_segment_is_seen(scorer):
    source = " ".join([SOURCE] * 60)
    right, wrong = (" ".join([RIGHT] * 59 + [last]) for last in (RIGHT, WRONG["negation"][0]))
    found = scorer.assess([source] * 2, [right, wrong], EN_HE)
    assert found.scores[1] < min(found.scores[0] - 0.5, scorer.thresholds.publish)
    assert any(wrong[e["start"] : e["end"]].startswith("לא") for e in found.errors[1])


def test_a_score_does_not_depend_on_its_batch(scorer):
    targets = [RIGHT, UNRELATED, "", RIGHT * 3, *(target for target, _, _ in WRONG.values())]
    together = scorer.score([SOURCE] * len(targets), targets, EN_HE)
    alone = [scorer.score([SOURCE], [target], EN_HE)[0] for target in targets]
    assert together == pytest.approx(alone, abs=0.02)
    assert len(scorer.score([], [], EN_HE)) == 0


def test_the_cascade_settles_clear_pairs_and_reads_the_rest_in_full(scorer):
    sources, targets = [SOURCE] * 2, [RIGHT, UNRELATED]
    quick = scorer.cascade(sources, targets, tau=0.4, gamma=0)
    assert quick.settled.all()
    assert (quick.parallelism > 0.4).tolist() == [True, False]

    close = scorer.cascade(sources, targets, tau=float(quick.parallelism[0]), gamma=0)
    assert close.settled.tolist() == [False, True]
    parallel = load_scorer("tirgum-parallel", "cpu")
    assert close.parallelism[0] == pytest.approx(
        parallel.score(sources, targets, EN_HE)[0], abs=0.004
    )
    assert close.quality[0] == pytest.approx(scorer.score(sources, targets, EN_HE)[0], abs=0.02)
    assert np.array_equal(
        load_scorer("tirgum-screen").score(sources, targets, EN_HE), close.screen_quality
    )


def test_scoring_imports_no_slow_library():
    program = (
        "import sys, tirgum; tirgum.score_pairs(['Good morning'], ['בוקר טוב'], 'en', 'he');"
        "print({'transformers', 'sentence_transformers', 'datasets', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_the_shipped_weights_are_small():
    assert sum(path.stat().st_size for path in DEFAULT_FOLDER.iterdir()) < 25e6


def test_a_model_with_no_blend_from_hebrew_uses_that_of_other_directions():
    fields = {
        "hebrew": {"costs": {"clean": 0.5}, "reject": 0.2, "publish": 0.7},
        "other": {"costs": {"rating": 1}, "reject": 0.4, "publish": 0.8},
    }
    blends = read_blends(fields)
    assert blends["from-hebrew"] == blends["other"] != blends["hebrew"]
