# How objects become the program and the test programs. A new source file needs no entry here.

# The files under the folders $1, at any depth, that match the patterns $2.
find = $(sort $(foreach path,$(wildcard $(1:=/*)),$(filter $2,$(path)) $(call find,$(path),$2)))

# ---- Sources

UNUSED := $(if $(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null)),,common/cpu/entries/avx%) \
          $(if $(NVCC),%/absent.c,$(filter-out %/absent.c,$(call find,cuda,%)) tests/cuda/%)
SOURCES := $(filter-out $(UNUSED),$(call find,common cuda viewer tests packaging,%.c %.cu))

# These files are built into the program, as strings.
EMBEDDED := $(wildcard shaders/*.* docs/tours/*.tour)

# Interop needs GL, so it goes with the viewer and not with the library.
LIBRARY_SOURCES := $(filter-out cuda/interop.c,$(filter common/% cuda/%,$(SOURCES)))
VIEWER_SOURCES  := $(filter-out viewer/commands/main.c,$(filter viewer/% cuda/interop.c,$(SOURCES))) \
                   $(EMBEDDED)
TEST_SOURCES    := $(foreach file,$(filter tests/%,$(SOURCES)), \
                     $(if $(filter test_%,$(notdir $(file))),$(file)))
SUPPORT_SOURCES := $(filter-out $(TEST_SOURCES),$(filter tests/support/%,$(SOURCES)))

PROGRAM       := $(BUILD)/juliaview
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
ARCHIVES      := $(BUILD)/libviewer.a $(BUILD)/libcommon.a

# ---- Libraries

LINK_FLAGS = -fopenmp $(SANITIZERS) -Wl,--as-needed

CUDA_RUNTIME     := $(if $(NVCC),$(filter -L%,$(CUDA_PATHS)) -lcudart_static)
COMMON_LIBRARIES := -lmpc -lmpfr -lgmp -lpng -lz -lm -ldl -lrt -lpthread
VIEWER_LIBRARIES := -lglut -lGLEW -lGL -lEGL -lX11 -lfreetype -lfontconfig -lpangoft2-1.0 \
                    -lpango-1.0 -lgobject-2.0 -lglib-2.0
LIBRARIES        := $(VIEWER_LIBRARIES) $(CUDA_RUNTIME) $(COMMON_LIBRARIES)

# ---- Rules

.SECONDARY: $(call objects,$(filter tests/%,$(SOURCES)))

$(BUILD)/sources: always
	$(call record,$(LIBRARY_SOURCES) $(VIEWER_SOURCES))

$(call objects,$(EMBEDDED)): $(BUILD)/objects/%.o: % tools/embed-file $(BUILD)/c-flags
	$(call step,embed) tools/embed-file $< | $(CC) $(C_FLAGS) $(CFLAGS) -x c -c - -o $@

$(BUILD)/libcommon.a: $(call objects,$(LIBRARY_SOURCES))
$(BUILD)/libviewer.a: $(call objects,$(VIEWER_SOURCES))
$(ARCHIVES): $(BUILD)/sources
	$(call step,ar) rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

ifdef SANITIZE
$(PROGRAM) $(TEST_PROGRAMS): $(call objects,tests/sanitizers.c)
endif

link = $(call step,link) $(CC) $(LINK_FLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(PROGRAM): $(call objects,viewer/commands/main.c) $(ARCHIVES)
	$(link)

# A test that defines __wrap_NAME gets the calls that the code under test makes to NAME.
wraps = $$(nm $< | sed -n 's/.* [TDR] __wrap_/-Wl,--wrap=/p')

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/objects/%.c.o $(call objects,$(SUPPORT_SOURCES)) $(ARCHIVES)
	$(link) -lcmocka $(wraps)

-include $(call find,$(BUILD)/objects,%.d)
