# How objects become the program, the library and the test programs. A new source file needs no
# entry here.

# The files under the folders $1, at any depth, that match the patterns $2.
find = $(sort $(foreach path,$(wildcard $(1:=/*)),$(filter $2,$(path)) $(call find,$(path),$2)))

# ---- Sources

ENTRY_SOURCES := $(wildcard $(patsubst %,common/cpu/entries/%.c,$(sort $(ENTRIES))))

UNUSED := $(filter-out $(ENTRY_SOURCES),$(wildcard common/cpu/entries/*)) \
          $(if $(NVCC),%/absent.c,$(filter-out %/absent.c,$(call find,cuda,%)) tests/cuda/%)
SOURCES := $(filter-out $(UNUSED),$(call find,common cuda viewer tests tools,%.c %.cu))

# These files are built into the program, as strings.
EMBEDDED := $(wildcard shaders/*.* docs/tours/*.tour)

LIBRARY_SOURCES := $(filter-out $(ENTRY_SOURCES),$(filter common/% cuda/%,$(SOURCES)))
VIEWER_SOURCES  := $(filter-out viewer/commands/main.c,$(filter viewer/%,$(SOURCES))) $(EMBEDDED)
TEST_SOURCES    := $(foreach file,$(filter tests/%,$(SOURCES)), \
                     $(if $(filter test_%,$(notdir $(file))),$(file)))
SUPPORT_SOURCES := $(filter-out $(TEST_SOURCES),$(filter tests/support/%,$(SOURCES)))

PROGRAM       := $(BUILD)/juliaview
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)

# `make run` has archives of its own, so it leaves the library and the test programs up to date.
ARCHIVES       := $(BUILD)$(if $(THIS_MACHINE),/run)
COMMON_ARCHIVE := $(ARCHIVES)/libcommon.a
VIEWER_ARCHIVE := $(ARCHIVES)/libviewer.a

# The code refers to the entries by weak symbols, for which the linker takes nothing from an
# archive. So they are linked as objects. They come first because they take the longest to compile.
COMMON_PARTS := $(call objects,$(ENTRY_SOURCES)) $(COMMON_ARCHIVE)
ALL_PARTS    := $(call objects,$(ENTRY_SOURCES)) $(VIEWER_ARCHIVE) $(COMMON_ARCHIVE)

# ---- Libraries

LINK_FLAGS = -pthread $(SANITIZERS) -Wl,--as-needed

CUDA_RUNTIME     := $(if $(NVCC),$(filter -L%,$(CUDA_PATHS)) -lcudart_static)
COMMON_LIBRARIES := -lmpc -lmpfr -lgmp -lpng -lz -lm -ldl -lrt -lpthread
VIEWER_LIBRARIES := -lglut -lGLEW -lGL -lEGL -lX11 -lfreetype -lfontconfig -lpangoft2-1.0 \
                    -lpango-1.0 -lgobject-2.0 -lglib-2.0
LIBRARIES        := $(VIEWER_LIBRARIES) $(CUDA_RUNTIME) $(COMMON_LIBRARIES)

# ---- The program

.SECONDARY: $(call objects,$(filter tests/%,$(SOURCES)))

COMMON_OBJECTS := $(call objects,$(LIBRARY_SOURCES))
VIEWER_OBJECTS := $(call objects,$(VIEWER_SOURCES))

$(ARCHIVES)/members: always
	$(call record,$(COMMON_OBJECTS) $(VIEWER_OBJECTS))

# The file NAME.EXT becomes the string embedded_NAME_EXT.
$(call objects,$(EMBEDDED)): $(BUILD)/objects/%.o: % $(BUILD)/c-flags
	$(call step,embed) printf 'const char embedded_%s[] = {\n#embed "%s" suffix(,)\n0};\n' \
	    $(subst -,_,$(subst .,_,$(<F))) $< | $(CC) $(C_FLAGS) $(CFLAGS) -x c -c - -o $@

$(COMMON_ARCHIVE): $(COMMON_OBJECTS)
$(VIEWER_ARCHIVE): $(VIEWER_OBJECTS)
$(COMMON_ARCHIVE) $(VIEWER_ARCHIVE): $(ARCHIVES)/members
	$(call step,ar) rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

link = $(call step,link) $(CC) $(LINK_FLAGS) $(LDFLAGS) $(filter %.o %.a,$^) $(LIBRARIES) -o $@

SANITIZER_OPTIONS := $(if $(SANITIZE),$(call objects,tests/sanitizers.c))
PROGRAM_PARTS     := $(call objects,viewer/commands/main.c) $(SANITIZER_OPTIONS) $(ALL_PARTS)

# Both kinds of build link the same file, so it is linked again when the kind changes.
$(BUILD)/program-parts: always
	$(call record,$(PROGRAM_PARTS))

# The CUDA objects are named first. They are slow to compile, and if they started last, one core
# would finish them while the others wait.
$(PROGRAM): $(call objects,$(filter %.cu,$(LIBRARY_SOURCES))) $(PROGRAM_PARTS) $(BUILD)/program-parts
	$(link)

.PHONY: minimal
minimal: $(BUILD)/minimal ## Build docs/examples/minimal.cu. It needs nvcc.

$(BUILD)/minimal: $(if $(NVCC),$(call objects,docs/examples/minimal.cu))
	$(if $(NVCC),,@echo "minimal.cu needs nvcc, and a build without CUDA=0." >&2; exit 1)
	$(call step,link) $(CC) $(LDFLAGS) $^ -lglut -lGL $(CUDA_RUNTIME) -lm -ldl -lrt -lpthread -o $@

# ---- The library

# libjuliaview as other programs get it. Both forms hold the CUDA runtime, so a caller needs no
# toolkit, and both hide it, so a caller may have one of its own.

VERSION := $(shell sed -n 's/.*define JV_VERSION "\(.*\)"/\1/p' common/juliaview.h 2>/dev/null)
SONAME  := libjuliaview.so.$(firstword $(subst ., ,$(VERSION)))

SHARED_LIBRARY := $(BUILD)/lib/$(SONAME)
STATIC_LIBRARY := $(BUILD)/lib/libjuliaview.a

# The public functions, and as much of the rest as they call.
PUBLIC_PARTS := $(call objects,$(filter common/api/%,$(SOURCES))) $(COMMON_PARTS)

# It stays loaded after dlclose, so that loading it again does not start its CUDA runtime again.
$(SHARED_LIBRARY): $(PUBLIC_PARTS)
	$(call step,link) $(CC) -shared $(LINK_FLAGS) $(LDFLAGS) -Wl,-soname,$(SONAME) \
	    -Wl,-z,defs,-z,nodelete,--exclude-libs,ALL $^ $(CUDA_RUNTIME) $(COMMON_LIBRARIES) -o $@

# An archive can hide a name only within one object, so everything is joined into one. Its section
# groups are dissolved, or the caller's linker would drop ours for those of the caller's runtime.
$(BUILD)/objects/juliaview.o: $(PUBLIC_PARTS)
	$(call step,join) $(CC) -r -nostdlib -Wl,--force-group-allocation $^ $(CUDA_RUNTIME) -o $@
	@objcopy --localize-hidden --wildcard --keep-global-symbol='jv_*' $@

$(STATIC_LIBRARY): $(BUILD)/objects/juliaview.o
	$(call step,ar) rm -f $@ && $(AR) qcs $@ $<

.PHONY: library
library: $(SHARED_LIBRARY) $(STATIC_LIBRARY) ## Build the library alone.

# ---- The test programs

# A test that defines __wrap_NAME gets the calls that the code under test makes to NAME.
wraps = $$(nm $< | sed -n 's/.* [TDR] __wrap_/-Wl,--wrap=/p')

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/objects/%.c.o $(call objects,$(SUPPORT_SOURCES)) \
                              $(SANITIZER_OPTIONS) $(ALL_PARTS)
	$(link) -lcmocka $(wraps)

# This test meets the library as a caller does, with a second CUDA runtime of its own.
$(BUILD)/tests/cuda/test_device_images: private LINK_FLAGS += $(BUILD)/objects/juliaview.o
$(BUILD)/tests/cuda/test_device_images: | $(BUILD)/objects/juliaview.o

$(BUILD)/time-calls: $(call objects,tests/api/time_calls.c) $(ALL_PARTS)
	$(link)

.PHONY: time-calls
time-calls: $(BUILD)/time-calls ## Time the library's calls against `juliaview bench`.
	@$< $(ARGS)

# Two test builds of the whole program have a GPU that fails when it is told to: see
# tests/cuda/faults.c. One has the real GPU. The other has a pretend one, and needs no toolkit.
FAULTY_REAL    := $(BUILD)/tests/faults/juliaview-real-gpu
FAULTY_PRETEND := $(BUILD)/tests/faults/juliaview-pretend-gpu

PRETEND_FLAGS   := -Itests/cuda/pretend
PRETEND_SOURCES := tests/cuda/faults.c $(wildcard tests/cuda/pretend/*.c) \
                   $(filter-out %/absent.c,$(wildcard cuda/*.c))

$(eval $(call compile_rules,.pretend,$(PRETEND_FLAGS)))
tidy/tests/cuda/pretend/%: C_FLAGS += $(PRETEND_FLAGS)

$(FAULTY_REAL): $(call objects,tests/cuda/faults.c) $(PROGRAM_PARTS)
	$(link) $(wraps)

# These objects come first, so the linker takes none of cuda/ from the archives.
$(FAULTY_PRETEND): $(PRETEND_SOURCES:%=$(BUILD)/objects/%.pretend.o) $(PROGRAM_PARTS)
	$(link) $(wraps)

test-programs: $(FAULTY_PRETEND) $(if $(NVCC),$(FAULTY_REAL))

-include $(call find,$(BUILD)/objects,%.d)
