# Programs that only a few people build: the shortest CUDA viewer, and the fuzzers.

.PHONY: minimal fuzz

minimal: $(BUILD)/minimal ## Build docs/examples/minimal.cu. It needs nvcc.

$(BUILD)/minimal: $(if $(NVCC),$(call objects,docs/examples/minimal.cu))
	$(if $(NVCC),,@echo "minimal.cu needs nvcc, and a build without CUDA=0." >&2; exit 1)
	$(call step,link) $(CC) $(LDFLAGS) $^ -lglut -lGL $(CUDA_RUNTIME) -lm -ldl -lrt -lpthread -o $@

# ---- Fuzzing

SECONDS ?= 600
FUZZ_CC ?= clang-22

FUZZ       := $(BUILD)/fuzz
FUZZERS    := $(patsubst tests/fuzz/%.c,$(FUZZ)/%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_RUNS  := $(FUZZERS:$(FUZZ)/%=run/%)
FUZZ_FLAGS := -fsanitize=address,undefined -fno-sanitize-recover=all

# What reads files. The rest is linked as gcc built it.
PARSERS := $(filter common/base/error.c common/base/text.c common/base/utf8.c common/scene/% common/settings/% \
             common/tour/% common/files/%,$(SOURCES))

.SECONDARY: $(patsubst %,$(FUZZ)/objects/%.o,$(PARSERS) $(filter tests/fuzz/%,$(SOURCES)))

$(FUZZ)/objects/%.o: % mk/extras.mk
	$(call step,clang) $(FUZZ_CC) $(filter-out -fopenmp -Werror,$(CLANG_C_FLAGS)) -O1 $(FUZZ_FLAGS) \
	    -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@

$(FUZZ)/libparsers.a: $(PARSERS:%=$(FUZZ)/objects/%.o) $(BUILD)/sources
	$(call step,ar) rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

$(FUZZERS): $(FUZZ)/%: $(FUZZ)/objects/tests/fuzz/%.c.o $(FUZZ)/libparsers.a $(BUILD)/libcommon.a
	$(call step,link) $(FUZZ_CC) $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(CUDA_RUNTIME) \
	    $(COMMON_LIBRARIES) -lgomp -o $@

# What a fuzzer finds worth keeping stays in its corpus for the next run.
run/fuzz_%: $(FUZZ)/fuzz_% always
	@mkdir -p $<.corpus
	@$< -max_total_time=$(SECONDS) -timeout=60 -artifact_prefix=$<. -dict=tests/fuzz/$*.dict \
	    $<.corpus tests/fuzz/seeds/$* $(SEEDS) > $<.log 2>&1 || { tail -n 80 $<.log; exit 1; }
	@echo "fuzz_$*: $$(tail -n 1 $<.log)"

fuzz: $(FUZZ_RUNS) ## Fuzz the readers of files, for SECONDS each. It needs clang.

-include $(call find,$(FUZZ)/objects,%.d)
