# How a source becomes an object. Every object is compiled again when this file changes.

# ---- Compilers and flags

ifneq ($(CUDA),0)
NVCC := $(firstword $(shell command -v nvcc) \
          $(wildcard $(CUDA_HOME:=/bin/nvcc) /usr/local/cuda/bin/nvcc))
endif

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef \
            -Wwrite-strings $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all \
                -fno-omit-frame-pointer -fno-var-tracking-assignments)
LIBRARY_HEADERS := $(shell pkg-config --cflags freetype2 fontconfig pangoft2 libpng 2>/dev/null)

# The program and the shared library are linked from the same objects. The library exports only
# what juliaview.h declares.
SHAREABLE := -fPIC -fvisibility=hidden

# With GNU's extensions, glibc 2.41 and later declare C23's sinpi, rsqrt and others in a way that
# clashes with the headers of CUDA 12 and 13.0.
WITHOUT_C23_MATH := -U_GNU_SOURCE -D_DEFAULT_SOURCE

# C++20 is the newest standard that nvcc takes.
# The compilers may not fuse a multiplication with an addition: the source says where that happens,
# so every back end rounds alike.
C_FLAGS = -std=c23 -D_XOPEN_SOURCE=700 -I. $(LIBRARY_HEADERS:-I%=-isystem %) -O2 -g -fopenmp \
          -ffp-contract=off -fno-math-errno $(WARNINGS) $(SANITIZERS)
NVCC_FLAGS = -std=c++20 -I. -O3 -fmad=false -ftz=true -lineinfo -arch=$(CUDA_ARCH) \
             -Xfatbin -compress-all -Xcompiler -Wall,-Wextra,-fno-exceptions,-fno-threadsafe-statics \
             $(SHAREABLE:%=-Xcompiler %) $(WITHOUT_C23_MATH) \
             $(NVCC_CCBIN:%=-ccbin %) $(if $(WERROR),-Werror all-warnings)

ifdef NVCC
# nvcc knows where its headers and libraries are, however the toolkit was packaged.
CUDA_PATHS := $(subst ",,$(shell $(NVCC) $(NVCC_CCBIN:%=-ccbin %) --dryrun probe.cu 2>&1 | \
                sed -En 's/^.. (INCLUDES|LIBRARIES)=//p'))
CUDA_HEADERS := $(patsubst -I%,-isystem %,$(filter -I%,$(CUDA_PATHS)))
endif

AVX2_FLAGS   := -mavx2 -mfma -mbmi2 -mpopcnt
AVX512_FLAGS := -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma -mbmi2 -mpopcnt

# What the source file $1 needs beyond the rest. The CPU's entries are the slowest to compile, and a
# quarter of that would go on describing their inlined variables to a debugger: -g1 keeps the lines.
flags_for = $(if $(SANITIZE),-O1,$(if $(filter common/cpu/% common/render/%,$1),-O3)) \
            $(if $(filter common/% cuda/%,$1),$(SHAREABLE)) \
            $(if $(filter common/cpu/entries/%,$1),-g1) \
            $(if $(filter common/cpu/entries/avx2%,$1),$(AVX2_FLAGS)) \
            $(if $(filter common/cpu/entries/avx512%,$1),$(AVX512_FLAGS)) \
            $(if $(filter cuda/%.c tests/cuda/%.c,$1),$(CUDA_HEADERS))

# ---- Objects

# These are compiled once for each arithmetic: avx2.c becomes avx2.c.float.o and avx2.c.double.o.
ARITHMETICS := float double perturbed
PER_ARITHMETIC := common/cpu/entries/% cuda/kernels.cu

objects = $(patsubst %,$(BUILD)/objects/%.o,$(filter-out $(PER_ARITHMETIC),$1) \
            $(foreach each,$(ARITHMETICS),$(addsuffix .$(each),$(filter $(PER_ARITHMETIC),$1))))

# ---- Rules

# Starts a recipe: makes the target's folder, and names the step in place of its long command.
step = @mkdir -p $(@D)$(newline)$(if $(V),,@printf '  %-5s %s\n' $1 $(@:$(BUILD)/objects/%=%);)
define newline


endef

# Rewrites the target only if it does not hold the text $1 already, and then only if $2 succeeds.
# What depends on the target is rebuilt when that text changes.
record = @mkdir -p $(@D); text='$(subst ','\'',$(strip $1))'; \
         echo "$$text" | cmp -s - $@ || { $(or $2,true) && echo "$$text" > $@; }

.PHONY: always

$(BUILD)/c-flags: always
	$(call record,$(CC) $(C_FLAGS) $(CFLAGS) $(LDFLAGS),tools/check-libraries $(CC) $(C_FLAGS) $(CFLAGS))

$(BUILD)/cuda-flags: always
ifdef NVCC
	$(call record,$(NVCC) $(NVCC_FLAGS),tools/check-nvcc $(NVCC) $(NVCC_FLAGS))
else
	@tools/explain-cpu-only $(CUDA)
	$(call record,no CUDA)
endif

# The rules for objects named SOURCE$1.o, compiled with the further flags $2.
define compile_rules
$(BUILD)/objects/%.c$1.o: %.c $(BUILD)/c-flags mk/compile.mk | $(BUILD)/cuda-flags
	$$(call step,cc) $$(CC) $$(C_FLAGS) $$(call flags_for,$$<) $2 $$(CFLAGS) -MMD -MP -c $$< -o $$@

$(BUILD)/objects/%.cu$1.o: %.cu $(BUILD)/cuda-flags mk/compile.mk | $(BUILD)/c-flags
	$$(call step,nvcc) $$(NVCC) $$(NVCC_FLAGS) $2 -MMD -MP -c $$< -o $$@
endef
$(eval $(call compile_rules))
$(foreach each,$(ARITHMETICS),$(eval $(call compile_rules,.$(each),-DJV_ARITHMETIC=$(each))))
