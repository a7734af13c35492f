# How a source becomes an object. Every object is compiled again when this file changes.

# ---- What to build for

TOOLCHAIN := tools/make/toolchain

# `make run` builds for this machine alone, so that the first picture comes soon. Every other goal
# builds for every GPU and every processor. The two kinds of build share the objects that they can.
THIS_MACHINE := $(if $(filter-out run,$(MAKECMDGOALS)),,$(filter run,$(MAKECMDGOALS)))

ifneq ($(CUDA),0)
NVCC := $(firstword $(shell command -v nvcc) \
          $(wildcard $(CUDA_HOME:=/bin/nvcc) /usr/local/cuda/bin/nvcc))
endif
FOUND_NVCC := $(NVCC)

# A CUDA_ARCH or a CUDA=1 that the user gave holds even if this machine has no GPU.
ifneq ($(and $(THIS_MACHINE),$(NVCC),$(if $(CUDA_ARCH),,unset)),)
CUDA_ARCH := $(shell $(TOOLCHAIN) gpu_architecture $(NVCC))
ifeq ($(CUDA_ARCH)$(CUDA),)
override NVCC :=
endif
endif
override CUDA_ARCH := $(or $(CUDA_ARCH),all-major)

# The files of common/cpu/entries/ that hold kernels for each instruction set. AVX-512 has no scalar
# kernels of its own.
PORTABLE_ENTRIES := portable portable_scalar
AVX2_ENTRIES     := avx2 avx2_scalar
AVX512_ENTRIES   := avx512 avx2_scalar

ifeq ($(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null)),)
ENTRIES := $(PORTABLE_ENTRIES)
else ifeq ($(THIS_MACHINE)$(SANITIZE),)
ENTRIES := $(PORTABLE_ENTRIES) $(AVX2_ENTRIES) $(AVX512_ENTRIES)
else
# The compiler defines a macro for each feature of this processor. The program checks the same ones.
FEATURES := $(shell $(CC) -march=native -dM -E -x c /dev/null 2>/dev/null | awk '{ print $$2 }')
if_features = $(if $(filter-out $(FEATURES),$(1:%=__%__)),,$2)
USABLE_AVX2   := $(call if_features,AVX2 FMA BMI2,$(AVX2_ENTRIES))
USABLE_AVX512 := $(call if_features,AVX2 FMA BMI2 AVX512F AVX512DQ AVX512BW AVX512VL,$(AVX512_ENTRIES))

# A sanitizer checks only code that runs, so its build has every entry that can run here.
ENTRIES := $(if $(SANITIZE),$(PORTABLE_ENTRIES) $(USABLE_AVX2) $(USABLE_AVX512), \
             $(or $(USABLE_AVX512),$(USABLE_AVX2),$(PORTABLE_ENTRIES)))
endif

# ---- Flags

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef \
            -Wwrite-strings $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all \
                -fno-omit-frame-pointer)
LIBRARY_HEADERS := $(shell pkg-config --cflags freetype2 fontconfig pangoft2 libpng 2>/dev/null)

# -g1 tells a debugger about functions and lines. -g adds the variables, and is slower to compile.
DEBUGGING  := $(filter-out 0,$(DEBUG))
DEBUG_INFO := $(if $(DEBUGGING),-g,-g1)
ASSERTS    := $(if $(DEBUGGING)$(SANITIZE),,-DNDEBUG)

# The program and the shared library are linked from the same objects. The library exports only
# what juliaview.h declares.
SHAREABLE := -fPIC -fvisibility=hidden

# With GNU's extensions, glibc 2.41 and later declare C23's sinpi, rsqrt and others in a way that
# clashes with the headers of CUDA 12 and 13.0.
WITHOUT_C23_MATH := -U_GNU_SOURCE -D_DEFAULT_SOURCE

# C++20 is the newest standard that nvcc takes.
# The compilers may not fuse a multiplication with an addition: the source says where that happens,
# so every back end rounds alike.
C_FLAGS = -std=c23 -D_XOPEN_SOURCE=700 -I. $(LIBRARY_HEADERS:-I%=-isystem %) -O2 -pthread \
          -ffp-contract=off -fno-math-errno $(DEBUG_INFO) $(ASSERTS) $(WARNINGS) $(SANITIZERS)
NVCC_FLAGS = -std=c++20 -I. -O3 -fmad=false -ftz=true -lineinfo -arch=$(CUDA_ARCH) $(ASSERTS) \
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

# What the source file $1 needs beyond the rest. The CPU's entries are the slowest to compile. They
# gain no speed from -O3, and describing their variables would add a quarter to the time.
# The tests' asserts are checks, so they are on in every build.
is_hot = $(filter-out common/cpu/entries/%,$(filter common/cpu/% common/render/%,$1))
flags_for = $(if $(SANITIZE),-O1,$(if $(call is_hot,$1),-O3)) \
            $(if $(filter tests/%,$1),-UNDEBUG) \
            $(if $(filter common/% cuda/%,$1),$(SHAREABLE)) \
            $(if $(filter common/cpu/entries/%,$1),-g1) \
            $(if $(filter common/cpu/entries/%_scalar.c,$1),-fno-tree-vectorize) \
            $(if $(filter common/cpu/entries/avx2%,$1),$(AVX2_FLAGS)) \
            $(if $(filter common/cpu/entries/avx512%,$1),$(AVX512_FLAGS)) \
            $(if $(filter cuda/%.c tests/cuda/%.c,$1),$(CUDA_HEADERS))

# ---- Objects

# These are compiled once for each arithmetic: avx2.c becomes avx2.c.float.o and avx2.c.double.o.
ARITHMETICS := float double perturbed
PER_ARITHMETIC := common/cpu/entries/% cuda/kernels.cu

units = $(filter-out $(PER_ARITHMETIC),$1) \
        $(foreach each,$(ARITHMETICS),$(addsuffix .$(each),$(filter $(PER_ARITHMETIC),$1)))

# The objects of the source files $1. Each CUDA_ARCH has a folder of its own, so a change from one
# to another and back compiles nothing twice.
GPU_OBJECTS := $(BUILD)/objects/$(CUDA_ARCH)
objects = $(foreach unit,$(call units,$1), \
            $(if $(findstring .cu.,$(unit).),$(GPU_OBJECTS),$(BUILD)/objects)/$(unit).o)

# ---- Rules

# Starts a recipe: makes the target's folder, and names the step in place of its long command.
step = @mkdir -p $(@D)$(newline)$(if $(V),,@printf '  %-5s %s\n' $1 $(@:$(BUILD)/objects/%=%);)
define newline


endef

# Rewrites the target only if it does not hold the text $1 already, and then only if $2 succeeds.
# What depends on the target is rebuilt when that text changes.
record = @mkdir -p $(@D); text=$(call quote,$(strip $1)); \
         echo "$$text" | cmp -s - $@ || { $(or $2,true) && echo "$$text" > $@; }

.PHONY: always check-cuda

$(BUILD)/c-flags: always
	$(call record,$(CC) $(C_FLAGS) $(CFLAGS) $(LDFLAGS),$(TOOLCHAIN) check_cc $(CC) $(C_FLAGS) $(CFLAGS))

$(GPU_OBJECTS)/flags: always
	$(call record,$(NVCC) $(NVCC_FLAGS),$(TOOLCHAIN) check_nvcc $(NVCC) $(NVCC_FLAGS))

check-cuda: $(if $(NVCC),$(GPU_OBJECTS)/flags)
	$(if $(NVCC),,@$(TOOLCHAIN) explain_cpu_only '$(CUDA)' '$(FOUND_NVCC)')

# The rules for objects named SOURCE$1.o, compiled with the further flags $2. Both compilers are
# checked before anything is compiled, so that a complaint is not lost among other lines.
define compile_rules
$(BUILD)/objects/%.c$1.o: %.c $(BUILD)/c-flags tools/make/compile.mk | check-cuda
	$$(call step,cc) $$(CC) $$(C_FLAGS) $$(call flags_for,$$<) $2 $$(CFLAGS) -MMD -MP -c $$< -o $$@

$(GPU_OBJECTS)/%.cu$1.o: %.cu $(GPU_OBJECTS)/flags tools/make/compile.mk | $(BUILD)/c-flags
	$$(call step,nvcc) $$(NVCC) $$(NVCC_FLAGS) $2 -MMD -MP -c $$< -o $$@
endef
$(eval $(call compile_rules))
$(foreach each,$(ARITHMETICS),$(eval $(call compile_rules,.$(each),-DJV_ARITHMETIC=$(each))))
