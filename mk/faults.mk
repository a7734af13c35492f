# Two test builds of the whole program, whose GPU fails on order: see tests/cuda/faults.c. One has
# the real GPU. The other has a pretend one, and needs no toolkit.

FAULTY_REAL    := $(BUILD)/tests/faults/juliaview-real-gpu
FAULTY_PRETEND := $(BUILD)/tests/faults/juliaview-pretend-gpu

PRETEND_FLAGS   := -Itests/cuda/pretend
PRETEND_SOURCES := tests/cuda/faults.c $(wildcard tests/cuda/pretend/*.c) \
                   $(filter-out %/absent.c,$(wildcard cuda/*.c))

$(eval $(call compile_rules,.pretend,$(PRETEND_FLAGS)))
tidy/tests/cuda/pretend/%: C_FLAGS += $(PRETEND_FLAGS)

WHOLE_PROGRAM := $(call objects,viewer/commands/main.c $(if $(SANITIZE),tests/sanitizers.c)) $(ARCHIVES)

$(FAULTY_REAL): $(call objects,tests/cuda/faults.c) $(WHOLE_PROGRAM)
	$(link) $(wraps)

# These objects come first, so the linker takes none of cuda/ from the archives.
$(FAULTY_PRETEND): $(PRETEND_SOURCES:%=$(BUILD)/objects/%.pretend.o) $(WHOLE_PROGRAM)
	$(link) $(wraps)

test-programs: $(FAULTY_PRETEND) $(if $(NVCC),$(FAULTY_REAL))
