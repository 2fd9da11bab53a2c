# Each target sets up what it needs. PYTHON is any Python from 3.10 on.
PYTHON ?= python3
# The oldest Python that we support, and the newest.
SOAK_PYTHONS ?= 3.10 3.15
SOAK_ROUNDS ?= 3

RUST := Cargo.toml Cargo.lock $(shell find src -type f -not -path 'src/python/*')
SOURCES := $(RUST) pyproject.toml $(shell find src/python -type f -not -name '*.pyc' -not -name '*.so')
BUILD := .venv/build
DEMO := .venv/demo
TEST := .venv/test
END_TO_END := .venv/end-to-end
NOTEBOOK := .venv/notebook
SITE := .venv/site
WEB := .venv/web
WHEEL := $(BUILD)/wheel-built
# This Pyodide needs exactly this Emscripten, and this version of Python.
PYODIDE := 0.29.5
WEB_TOOLS := emscripten=4.0.9 python=3.13 rust=1.93.1 rust-std-wasm32-unknown-emscripten=1.93.1
# JupyterLab refuses to start as root, as in a container, without this.
AS_ROOT = $(if $(filter 0,$(shell id -u)),--allow-root)
# On Linux, zig links against an old glibc, so that the wheel installs on any distribution.
PORTABLE = $(if $(filter Linux,$(shell uname -s)),--zig --compatibility manylinux2014)

.PHONY: demo test test-rust test-python end-to-end lint bench soak mutation train notebook wheel pictures stubs site web web-firefox clean
.DELETE_ON_ERROR:
# The tests start hundreds of Pythons, and none should compile the same modules again.
unexport PYTHONDONTWRITEBYTECODE

demo: $(DEMO)/installed
	$(DEMO)/bin/python examples/demo.py

test:
	$(MAKE) -j2 test-python test-rust lint

# Some of these wait on other processes, so two cores have room for three workers.
test-python: $(TEST)/installed
	$(TEST)/bin/pytest -n 3 --dist loadgroup

# The examples need a second build of the library, which is quick without optimisation.
test-rust:
	cargo test --locked --tests
	cargo test --locked --doc --profile dev

end-to-end: $(END_TO_END)/installed web
	$(END_TO_END)/bin/pytest -n 2 --dist worksteal python_tests/end_to_end

# Firefox comes from conda-forge, and is too large to install for every run of the tests.
web-firefox: $(END_TO_END)/installed web
	test -d .venv/firefox || micromamba create -q -y -p "$(CURDIR)/.venv/firefox" -c conda-forge firefox geckodriver
	$(END_TO_END)/bin/pip install --quiet selenium
	PATH="$(CURDIR)/.venv/firefox/bin:$$PATH" $(END_TO_END)/bin/pytest python_tests/end_to_end/in_firefox.py

lint: $(TEST)/installed
	cargo fmt --check
	PYO3_PYTHON="$(CURDIR)/$(TEST)/bin/python" cargo clippy --locked --all-targets --all-features -- -D warnings
	$(TEST)/bin/ruff check
	$(TEST)/bin/ruff format --check
	$(TEST)/bin/mypy
	cd $(TEST) && bin/python -m mypy.stubtest tilerules._native

bench: $(DEMO)/installed $(END_TO_END)/installed web
	$(DEMO)/bin/python benches/speed.py
	$(DEMO)/bin/python benches/scale.py
	$(DEMO)/bin/python benches/strength.py
	$(DEMO)/bin/python benches/analysis.py
	$(DEMO)/bin/python benches/learning.py
	$(DEMO)/bin/python benches/grading.py
	$(DEMO)/bin/python benches/classes.py
	$(END_TO_END)/bin/python benches/browser.py

soak: $(DEMO)/installed $(TEST)/installed $(SOAK_PYTHONS:%=soak-python-%)
	SOAK=30 $(TEST)/bin/pytest -q python_tests/course/test_random_terms.py
	$(DEMO)/bin/python benches/soak.py
	$(DEMO)/bin/python benches/soak_grading.py
	$(DEMO)/bin/python benches/soak_referee.py

# The grader's invariants, on a Python that micromamba installs.
soak-python-%: $(WHEEL)
	test -d .venv/python-$* || micromamba create -q -y -p "$(CURDIR)/.venv/python-$*" -c conda-forge python=$* pip
	.venv/python-$*/bin/python -m pip install --quiet dist/tilerules-*.whl pytest-timeout pytest-xdist
	.venv/python-$*/bin/python -m pip install --quiet --force-reinstall --no-deps dist/tilerules-*.whl
	SOAK=$(SOAK_ROUNDS) .venv/python-$*/bin/python -m pytest -q -n 3 $(patsubst %,python_tests/grading/test_%.py,invariants scoring steps)

mutation: $(DEMO)/installed
	$(DEMO)/bin/python benches/mutation.py --jobs 2 --diffs

# This processor's own instructions make it quicker, and do not change the weights.
train:
	RUSTFLAGS="-C target-cpu=native" cargo bench --locked --target-dir target/train --bench tune -- \
		carcassonne 600 src/search/weights/carcassonne.txt

notebook: $(NOTEBOOK)/installed
	$(NOTEBOOK)/bin/jupyter lab $(AS_ROOT) examples/carcassonne.ipynb examples/tsuro.ipynb

pictures: $(DEMO)/installed
	$(DEMO)/bin/python docs/pictures/draw.py docs/pictures

stubs: $(TEST)/installed
	$(TEST)/bin/python docs/stubs.py src/python/tilerules/_native.pyi
	$(TEST)/bin/ruff format src/python/tilerules/_native.pyi

site: $(SITE)/installed
	$(SITE)/bin/sphinx-build --quiet --fail-on-warning --doctree-dir target/doctrees docs site

web: $(WEB)/wheel-built $(WEB)/pyodide-$(PYODIDE).tgz
	$(WEB)/bin/python web/build.py $(WEB)/pyodide-$(PYODIDE).tgz target/web/wheel/*.whl site/app

wheel: $(WHEEL)

clean:
	rm -rf .venv dist site target

$(BUILD)/tools-installed:
	$(PYTHON) -m venv $(BUILD)
	$(BUILD)/bin/pip install --quiet 'maturin>=1.9,<2' $(if $(PORTABLE),ziglang)
	touch $@

$(WHEEL): $(SOURCES) | $(BUILD)/tools-installed
	rm -f dist/tilerules-*.whl
	PATH="$(CURDIR)/$(BUILD)/bin:$$PATH" maturin build --locked --release $(PORTABLE) --out dist
	touch $@

$(WEB)/tools-installed:
	micromamba create -q -y -p "$(CURDIR)/$(WEB)" -c conda-forge $(WEB_TOOLS) pip
	$(WEB)/bin/pip install --quiet 'maturin>=1.17,<2' deflate jinja2
	touch $@

$(WEB)/pyodide-$(PYODIDE).tgz: $(WEB)/tools-installed
	cd $(WEB) && PATH="$$PWD/bin:$$PATH" npm pack --silent pyodide@$(PYODIDE)

# Without -Bsymbolic, emcc rejects Rust's names. -O1 keeps it from running an old wasm-opt.
$(WEB)/wheel-built: $(SOURCES) $(WEB)/tools-installed
	rm -rf target/web/wheel
	MATURIN_NO_INSTALL_RUST=1 MATURIN_PYEMSCRIPTEN_PLATFORM_VERSION=2025_0 \
	micromamba run -p "$(CURDIR)/$(WEB)" maturin build --locked --release -i python3.13 \
		--target wasm32-unknown-emscripten --target-dir target/web --out target/web/wheel \
		-- -C link-arg=-Wl,-Bsymbolic -C link-arg=-O1
	touch $@

$(TEST)/tools-installed: pyproject.toml
	test -d $(TEST) || $(PYTHON) -m venv $(TEST)
	$(TEST)/bin/python -m pip install --quiet 'pip>=25.1' 'maturin>=1.9,<2'
	$(TEST)/bin/pip install --quiet --no-compile --group test
	touch $@

# The Python files are used where they lie, so only a change to the Rust code needs a build.
$(TEST)/installed: $(RUST) $(TEST)/tools-installed
	VIRTUAL_ENV="$(CURDIR)/$(TEST)" $(TEST)/bin/maturin develop --quiet --locked --profile checked
	touch $@

# The other environments get the wheel that users install.
$(END_TO_END)/installed: EXTRA = --group end-to-end
$(SITE)/installed: EXTRA = --group site
$(NOTEBOOK)/installed: EXTRA = anywidget jupyterlab matplotlib
.venv/%/installed: $(WHEEL)
	test -d $(@D) || $(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet 'pip>=25.1'
	$(@D)/bin/pip install --quiet --force-reinstall --no-deps dist/tilerules-*.whl
	$(@D)/bin/pip install --quiet --no-compile dist/tilerules-*.whl $(EXTRA)
	touch $@
