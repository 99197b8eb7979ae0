# Needs Python 3.11 or later. Where uv is missing, it is fetched into .uv.
UV := $(or $(shell command -v uv),.uv/bin/uv)
RUN := $(UV) run --frozen --quiet
# Aegra needs Python 3.12, so it gets its own environment. uv does not see pyenv's inactive versions.
PYTHON_312 := $(or $(lastword $(wildcard $(HOME)/.pyenv/versions/3.12.*/bin/python)),3.12)
RUN_DEPLOYED := UV_PROJECT_ENVIRONMENT=.venv-deploy $(RUN) --python $(PYTHON_312) --extra deploy
export PATH := $(PATH):$(CURDIR)/.uv/bin

define STORY
We drove 5.5 miles to the ball game, which cost $$55. Then we drove 1.5 miles to the art museum and paid $$32. \
The aquarium was 2.3 miles further and cost $$20, and we ended the day with a $$30 pizza. \
What did we spend, and how far did we go? Please write a short recap for my journal.
endef
export STORY

.PHONY: demo test test-deploy lint bench bench-real load studio

demo: $(UV)
	@$(RUN) --no-dev surefoot ask "$$STORY"

test: $(UV)
	-$(RUN) python -m surefoot.runtime.embeddings
	$(RUN) pytest -n 2

test-deploy: $(UV)
	$(RUN_DEPLOYED) pytest -m deploy

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) pyright

bench: $(UV)
	$(RUN) python benchmarks/peers/run.py --uv $(UV)

bench-real: $(UV)
	$(RUN) --with agno==3.1.10 python benchmarks/real/run.py $(ARGS)

load: $(UV)
	$(RUN_DEPLOYED) python benchmarks/load.py $(ARGS)

studio: $(UV)
	$(RUN) langgraph dev --n-jobs-per-worker 10

.uv/bin/uv:
	python3 -m pip install --quiet --target .uv uv || (python3 -m venv .uv && .uv/bin/pip install --quiet uv)
