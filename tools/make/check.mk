# The checks that are not tests: the format, the linters and the fuzzers.

# ---- Format and linters

CLANG_FORMAT ?= clang-format-22
CLANG_TIDY   ?= clang-tidy-22

FOLDERS := common cuda viewer tests tools .ci
EXAMPLES := $(wildcard $(foreach type,c cu cpp py,docs/examples/*.$(type) docs/examples/*/*.$(type)))
SCRIPTS := $(shell grep -slE '^.!/.*\b(ba)?sh$$' tools/* tools/*/* .ci/*) \
           tools/packaging/completion.bash
FILES ?= $(call find,$(FOLDERS),%.c %.h %.cu %.cuh %.py) $(EXAMPLES) $(SCRIPTS)

C_FILES      := $(filter %.c %.h %.cu %.cuh %.cpp,$(FILES))
PYTHON_FILES := $(filter %.py,$(FILES))
TYPED_FILES  := $(filter tests/run.py,$(PYTHON_FILES)) $(filter-out tests/%,$(PYTHON_FILES))
SHELL_FILES  := $(filter $(SCRIPTS),$(FILES))

# Headers are checked through the files that include them. Each file is a target of its own, so
# they run side by side.
TIDY_FILES   := $(filter $(SOURCES) %/absent.c $(if $(NVCC),$(EXAMPLES),$(filter-out %.cu,$(EXAMPLES))), \
                  $(C_FILES))
TIDY_TARGETS := $(addprefix tidy/,$(call units,$(TIDY_FILES)))

# Clang reads device code too when it parses for the host. With CUDA 12 it includes a header
# that the toolkit lacks, so tools/clang-cuda has an empty one.
TIDY_CUDA_FLAGS = -x cuda --cuda-host-only --cuda-path=$(dir $(realpath $(NVCC))).. -nocudalib \
                  -Wno-unknown-cuda-version -isystem tools/clang-cuda \
                  -std=c++20 -I. -Wall -Wextra -Wshadow

# The linter and the fuzzers see the asserts. glibc defines CMPLX for gcc alone.
CLANG_C_FLAGS = $(filter-out -DNDEBUG,$(C_FLAGS)) \
                '-DCMPLX(re,im)=__builtin_complex((double)(re),(double)(im))' \
                '-DCMPLXL(re,im)=__builtin_complex((long double)(re),(long double)(im))'

# Clang 22's analyzer does not know the builtin behind C23's va_start, and would call every va_list
# uninitialized. It knows the older one, which needs va_start's second argument.
TIDY_C_FLAGS = $(CLANG_C_FLAGS) -D__builtin_c23_va_start=__builtin_va_start

# Runs the command $1 on the files $2, if there are any.
on_files = $(if $(strip $2),@$1 $2)

.PHONY: format lint lint-format lint-c lint-python lint-shell

format: ## Format the code.
	$(call on_files,$(CLANG_FORMAT) -i,$(C_FILES))
	$(call on_files,ruff format --quiet,$(PYTHON_FILES))

lint: lint-format lint-c lint-python lint-shell ## Check the format and run the linters.

lint-format:
	$(call on_files,$(CLANG_FORMAT) --dry-run --Werror,$(C_FILES))
	$(call on_files,ruff format --quiet --diff,$(PYTHON_FILES))

lint-c: $(TIDY_TARGETS)

lint-python:
	$(call on_files,ruff check --quiet,$(PYTHON_FILES))
	$(call on_files,mypy --strict --no-error-summary,$(TYPED_FILES))

lint-shell:
	$(call on_files,shellcheck,$(SHELL_FILES))

# Without carets, clang does not count aloud the warnings that it found in system headers.
tidy = @$(CLANG_TIDY) --quiet $< -- -fno-caret-diagnostics

# The examples see the header as they would once it is installed.
tidy/docs/examples/%.c: docs/examples/%.c always
	$(tidy) -std=c23 -Icommon $(WARNINGS)

tidy/docs/examples/%.cpp: docs/examples/%.cpp always
	$(tidy) -std=c++23 -fPIC -Icommon -Wall -Wextra -Wshadow \
	    $$(pkg-config --cflags Qt6Widgets | sed 's/-I/-isystem /g')

define tidy_rules
tidy/%.c$1: %.c always
	$$(tidy) $$(TIDY_C_FLAGS) $$(call flags_for,$$<) $2

tidy/%.cu$1: %.cu always
	$$(tidy) $$(TIDY_CUDA_FLAGS) $2
endef
$(eval $(call tidy_rules))
$(foreach each,$(ARITHMETICS),$(eval $(call tidy_rules,.$(each),-DJV_ARITHMETIC=$(each))))

# ---- Fuzzing

SECONDS ?= 600
FUZZ_CC ?= clang-22

FUZZ       := $(BUILD)/fuzz
FUZZERS    := $(patsubst tests/fuzz/%.c,$(FUZZ)/%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_RUNS  := $(FUZZERS:$(FUZZ)/%=run/%)
FUZZ_FLAGS := -fsanitize=address,undefined -fno-sanitize-recover=all

# Only the code that reads files is instrumented. The rest is linked as gcc built it.
PARSERS := $(filter common/base/% common/scene/% common/settings/% common/tour/% common/files/%, \
             $(SOURCES))

.SECONDARY: $(patsubst %,$(FUZZ)/objects/%.o,$(PARSERS) $(filter tests/fuzz/%,$(SOURCES)))

$(FUZZ)/objects/%.o: % tools/make/check.mk
	$(call step,clang) $(FUZZ_CC) $(filter-out -Werror,$(CLANG_C_FLAGS)) -O1 $(FUZZ_FLAGS) \
	    -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@

$(FUZZ)/libparsers.a: $(PARSERS:%=$(FUZZ)/objects/%.o) $(ARCHIVES)/members
	$(call step,ar) rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

$(FUZZERS): $(FUZZ)/%: $(FUZZ)/objects/tests/fuzz/%.c.o $(FUZZ)/libparsers.a $(COMMON_PARTS)
	$(call step,link) $(FUZZ_CC) $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(CUDA_RUNTIME) \
	    $(COMMON_LIBRARIES) -o $@

# What a fuzzer finds worth keeping stays in its corpus for the next run.
run/fuzz_%: $(FUZZ)/fuzz_% always
	@mkdir -p $<.corpus
	@$< -max_total_time=$(SECONDS) -timeout=60 -artifact_prefix=$<. -dict=tests/fuzz/$*.dict \
	    $<.corpus tests/fuzz/seeds/$* $(SEEDS) > $<.log 2>&1 || { tail -n 80 $<.log; exit 1; }
	@echo "fuzz_$*: $$(tail -n 1 $<.log)"

.PHONY: fuzz
fuzz: $(FUZZ_RUNS) ## Fuzz the readers of files, for SECONDS each. It needs clang.

-include $(call find,$(FUZZ)/objects,%.d)
