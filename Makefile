PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
RUN := runs/$(if $(TIRGUM_DATA),public,starter)

.PHONY: run model test lint

.venv/installed: pyproject.toml setup.py
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

# The whole path at a small scale. With TIRGUM_DATA it builds from the public sets in that folder.
run: .venv/installed
	rm -rf $(RUN)/model $(RUN)/model.checkpoint
	$(BIN)/tirgum build en-he $(if $(TIRGUM_DATA),,--starter) --augment published --config natural -o $(RUN)/corpus
	$(BIN)/tirgum train starter dataset=$(RUN)/corpus output=$(RUN)/model
	$(BIN)/tirgum evaluate $(RUN)/model --max-rows 1000
	$(BIN)/tirgum score examples/pairs.tsv --src-lang en --tgt-lang he --model $(RUN)/model -o $(RUN)/scored.tsv
	@cat $(RUN)/scored.tsv
	@echo "The model's card, with its results, is $(RUN)/model/README.md"

# Retrains the default model, in about two hours on two cores, and measures it.
model: .venv/installed
	$(BIN)/tirgum train default-base
	$(BIN)/tirgum train default
	$(BIN)/tirgum evaluate runs/default

test: .venv/installed
	$(BIN)/pytest

# mypy cannot follow setuptools' folder mapping, so it reads a tree of links.
lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p build/links/tirgum
	ln -sfrt build/links/tirgum src/tirgum/* dataset_builders model_cards trainers
	find build/links -xtype l -delete
	cd build/links && ../../$(BIN)/mypy --config-file ../../pyproject.toml -p tirgum
