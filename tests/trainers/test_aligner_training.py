import json
from random import Random

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from tirgum.exceptions import ConfigError
from tirgum.languages import Direction
from tirgum.scorers.registry import load_scorer
from tirgum.trainers.aligner.config import AlignerConfig
from tirgum.trainers.aligner.mixture import Mixture
from tirgum.trainers.aligner.sets import SETS
from tirgum.trainers.corpus import load_corpus
from tirgum.trainers.evaluation.statistics import pearson
from tirgum.trainers.muon import orthogonalised
from tirgum.trainers.run import train

EN_HE = Direction.of("en", "he")


@pytest.fixture(scope="module")
def aligner_settings(corpus, bases):
    return {
        "architecture": "aligner",
        "dataset": str(corpus),
        "base_model": str(bases["bert"]),
        "taps": [1, 2],
        "width": 32,
        "depth": 1,
        "screen_width": 16,
        "batch_words": 300,
        "max_steps": 60,
        "learning_rate": 0.01,
        "validations": 1,
        "device": "cpu",
        "precision": "fp32",
    }


@pytest.fixture(scope="module")
def aligner(aligner_settings, tmp_path_factory):
    return train(aligner_settings | {"output": tmp_path_factory.mktemp("models") / "aligner"})


def assessed(folder, corpus, split="test"):
    rows = load_corpus(corpus).rows(split).to_pydict()
    return load_scorer(folder).assess(rows["source"], rows["target"], EN_HE), rows


def test_it_learns_scores_and_spans(aligner, corpus):
    found, rows = assessed(aligner, corpus)
    assert pearson(found.scores, rows["score"]) > 0.9
    added = [row for row, score in enumerate(rows["score"]) if score == 3]
    spans = [[(e["start"], e["end"], e["type"]) for e in found.errors[row]] for row in added]
    assert spans.count([(0, 5, "addition")]) > 0.8 * len(added)
    assert "aligner" in (aligner / "README.md").read_text()


@pytest.mark.parametrize("base", ["bert", "xlm-r"])
def test_lora_is_saved_and_gives_the_validated_scores(
    aligner_settings, bases, corpus, tmp_path, base
):
    changes = {"lora_rank": 4, "lora_learning_rate": 0.02, "base_model": str(bases[base])}
    folder = train(aligner_settings | changes | {"output": tmp_path / "lora", "max_steps": 30})
    found, rows = assessed(folder, corpus, "validation")
    best = json.loads((folder / "tirgum.json").read_text())["training"]["best"]["validation"]
    assert pearson(found.scores, rows["score"]) == pytest.approx(best, abs=0.01)

    further = {"start_from": str(folder), "max_steps": 10, "output": tmp_path / "further"}
    again = train(aligner_settings | changes | further)
    best = json.loads((again / "tirgum.json").read_text())["training"]["best"]["validation"]
    scores = assessed(again, corpus, "validation")[0].scores
    assert pearson(scores, rows["score"]) == pytest.approx(best, abs=0.01)

    (folder / "lora.safetensors").unlink()
    assert np.abs(assessed(folder, corpus, "validation")[0].scores - found.scores).max() > 0.2


def test_start_from_keeps_what_was_learnt(aligner, aligner_settings, corpus, tmp_path):
    changes = {"start_from": str(aligner), "max_steps": 1, "learning_rate": 1e-5, "width": 64}
    folder = train(aligner_settings | changes | {"output": tmp_path / "more"})
    before, after = (assessed(model, corpus)[0].scores for model in (aligner, folder))
    assert after == pytest.approx(before, abs=0.05)


def test_start_share_averages_the_first_weights_in(aligner, aligner_settings, tmp_path):
    further = aligner_settings | {"start_from": str(aligner), "max_steps": 5}
    whole = train(further | {"output": tmp_path / "whole"})
    part = train(further | {"output": tmp_path / "part", "start_share": 0.25})
    first, last, mixed = (
        load_file(folder / "heads.safetensors")["main.read.weight"].float()
        for folder in (aligner, whole, part)
    )
    assert not torch.allclose(first, last, atol=5e-3)
    assert torch.allclose(mixed, 0.25 * first + 0.75 * last, atol=5e-4)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"dataset": None}, "a dataset, a mixture"),
        ({"mixture": {"winomt": 1}}, "no set 'winomt'"),
        ({"replay": {"gender": 2}}, "up to 1"),
        ({"start_share": 0.5}, "needs start_from"),
        ({"taps": [2, 1]}, "rising"),
        ({"taps": [1, 3]}, "has 2 layers"),
        ({"width": 30}, "multiples of 8"),
    ],
)
def test_bad_settings_are_named(aligner_settings, tmp_path, changes, message):
    with pytest.raises(ConfigError, match=message):
        train(aligner_settings | changes | {"output": tmp_path / "bad"})


def test_orthogonalised_evens_out_singular_values():
    matrix = torch.randn(40, 16, generator=torch.Generator().manual_seed(0)) * torch.linspace(
        0.1, 3, 16
    )
    values = torch.linalg.svdvals(orthogonalised(matrix))
    assert 0.6 < values.min() <= values.max() < 1.25


def test_gender_frames_are_filled_and_balanced(data_dir):
    examples = [
        example for group in SETS["gender"].groups(Random(0), data_dir) for example in group
    ]
    assert not [e for e in examples if set("{}|^") & set(e.source + e.target)]
    rights = {(e.source, e.target) for e in examples if e.labels["clean"]}
    assert not [e for e in examples if not e.labels["clean"] and not e.errors]
    # The same Hebrew is right for one source and wrong for another, so Hebrew alone cannot tell.
    assert len({target for _, target in rights} & {e.target for e in examples if e.errors}) > 1000


def test_no_training_sentence_is_in_a_test_set(data_dir):
    from tirgum.trainers.evaluation.real import TESTS

    def letters(text):
        return "".join(filter(str.isalnum, text.casefold()))

    trained = {
        letters(example.source)
        for name in ("contrasts", "gender", "engines", "engine-errors", "from-hebrew")
        for group in SETS[name].groups(Random(name), data_dir)
        for example in group
    }
    for name in ("gender", "challenge", "freer", "mqm", "software", "engines", "from-hebrew"):
        for split in TESTS[name].splits:
            pairs = [
                pair for pairs in TESTS[name](split, data_dir).pairs.values() for pair in pairs
            ]
            # "Thank you" and its like can be anywhere.
            shared = {letters(text) for pair in pairs for text in pair if len(text) > 30} & trained
            assert not shared, (name, split)


def test_a_replayed_set_is_a_fixed_share_of_it(tmp_path):
    def groups(**sets):
        return Mixture(AlignerConfig(architecture="aligner", output=tmp_path, **sets)).groups

    whole = groups(mixture={"contrasts": 1})
    part = groups(mixture={"contrasts": 1}, replay={"contrasts": 0.01})
    assert len(part) == pytest.approx(len(whole) / 100, abs=1)
    assert all(group in whole for group in part)
    assert part == groups(mixture={"contrasts": 2}, replay={"contrasts": 0.01})
