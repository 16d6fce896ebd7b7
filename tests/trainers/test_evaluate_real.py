import shutil

import pytest
from typer.testing import CliRunner

from tirgum.cli import app
from tirgum.exceptions import ConfigError, InputError
from tirgum.manifest import read_manifest, write_manifest
from tirgum.model_cards.model import read_results
from tirgum.trainers.evaluation.run import evaluate_model

CHALLENGE, FROM_HEBREW = "Challenge set (model-written)", "From Hebrew (model-written)"


@pytest.fixture
def copy(model, tmp_path):
    return shutil.copytree(model, tmp_path / "copy")


def set_corpus(folder, dataset):
    write_manifest(folder, **read_manifest(folder) | {"dataset": dataset})


def test_real_adds_the_table_to_the_corpus_and_to_the_card(copy, tmp_path):
    options = ["--real", "--split", "development", "--max-rows", "12", "--data-dir", str(tmp_path)]
    run = CliRunner().invoke(app, ["evaluate", str(copy), *options], catch_exceptions=False)
    assert "wrong ranked below right" in run.stdout
    assert "Skipped gender: " in run.stdout
    recorded = read_results(copy)
    assert {(r.dataset, r.split) for r in recorded} >= {
        ("toy", "validation"),
        (CHALLENGE, "development"),
    }
    assert [r.rows for r in recorded if r.target == 0.9] == [12]


def test_a_model_without_a_corpus_gets_the_table(copy, tmp_path):
    set_corpus(copy, None)
    evaluation = evaluate_model(copy, max_rows=5, data_dir=tmp_path, card=False)
    assert {result.dataset for result in evaluation.results} == {CHALLENGE, FROM_HEBREW}
    assert CHALLENGE not in {result.dataset for result in read_results(copy)}


def test_a_lost_corpus_is_named(copy, tmp_path):
    set_corpus(copy, {"name": "gone", "digest": "0"})
    with pytest.raises(ConfigError, match="--real"):
        evaluate_model(copy, data_dir=tmp_path)
    assert "corpus" in evaluate_model(copy, real=True, max_rows=5, data_dir=tmp_path).skipped


def test_measuring_nothing_is_an_error(copy, tmp_path):
    with pytest.raises(InputError, match="winomt-he"):
        evaluate_model(copy, only=["gender"], data_dir=tmp_path)
