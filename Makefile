PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow test-long-way test-postgres lint lint-client lowest soak bench

run: .venv/run.stamp
	$(BIN)/carddoor serve --web $(ARGS)

test: .venv/dev.stamp
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 4 --dist worksteal $(ARGS)

test-slow: .venv/dev.stamp
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 3 --dist worksteal -m "slow and not soak" $(ARGS)

# The tests of SSH and the tunnel, as they would run with transports/ssh/short_way.py deleted.
test-long-way: .venv/dev.stamp
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n 4 --dist worksteal -p tests.support.long_way \
		tests/transports/ssh tests/transports/rlogin/test_tunnel.py tests/runtime/test_collector.py \
		-m "not soak" --ignore tests/transports/ssh/test_short_way.py $(ARGS)

# What is particular to PostgreSQL, and the tests that are mostly about the database, on a real one.
ON_POSTGRES := postgres store domain features/matches/test_duel_fairness.py features/matches/test_duel_rules.py \
	features/matches/test_rating_book.py features/matches/test_race_rules.py \
	features/matches/test_contest_rules.py features/daily features/tables transports/ssh/test_workers.py \
	transports/web/test_calls.py transports/web/test_signing_in.py \
	runtime/test_health.py runtime/test_holding.py runtime/test_live_room.py \
	sysop/test_games_and_scores.py sysop/test_users.py sysop/test_wall.py sysop/test_seasons.py \
	sysop/test_keeping_order.py features/moderation/test_staff.py \
	features/maintenance features/privacy sysop/test_maintenance_and_stats.py

test-postgres: .venv/dev.stamp
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 3 --dist worksteal -m "not soak" --postgres $(ON_POSTGRES:%=tests/%) $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The browser's scripts: their JSDoc types, lint and layout. This alone needs Node.js.
lint-client:
	npx --yes --package typescript@7.1.2 tsc --project tests/transports/web/lint
	npx --yes @biomejs/biome@2.6.12 check --error-on-warnings --config-path tests/transports/web/lint \
		$(ARGS) server/carddoor/transports/web/client/*.js

# The tests, with every `name>=version` of pyproject.toml held to that version.
lowest: .venv-lowest/stamp
	.venv-lowest/bin/pytest -n 4 --dist worksteal $(ARGS)

soak: .venv/dev.stamp
	$(BIN)/pytest -m soak -s $(ARGS)

bench: .venv/dev.stamp
	$(BIN)/python -m tests.bench $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev]'
	touch $@ .venv/run.stamp

.venv-lowest/stamp: pyproject.toml
	$(PYTHON) -m venv --clear $(@D)
	sed -nE 's/^ +"([A-Za-z0-9_-]+)(\[.*\])?>=([0-9.]+).*/\1==\3/p' $< > $(@D)/lowest.txt
	$(@D)/bin/pip install --quiet --disable-pip-version-check -c $(@D)/lowest.txt -e '.[dev]'
	touch $@
