# Builds, runs and checks juliaview. `make help` lists the targets and the variables.

# The text $1 as one word for the shell.
quote = '$(subst ','\'',$1)'

# The variables that shape a build, as the user gave them. tools/make/install.mk needs them, and
# they are read here because later lines change some of them.
SETTINGS := PATH BUILD JOBS CC CFLAGS LDFLAGS AR DEBUG WERROR CUDA CUDA_ARCH CUDA_HOME NVCC \
            NVCC_CCBIN PKG_CONFIG_PATH CPATH C_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH
given = $(foreach name,$(SETTINGS), \
          $(if $(filter $1,$(origin $(name))),$(call quote,$(name)=$(value $(name)))))
GIVEN_ENVIRONMENT := $(call given,environment)
GIVEN_ARGUMENTS   := $(call given,command)

BUILD ?= build
JOBS  ?= $(shell nproc)

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(JOBS)
endif

# `deps` and `clean` change what the other goals would find. So in `make deps run` the goals take
# turns, each in a make of its own.
ifneq ($(and $(filter deps clean,$(MAKECMDGOALS)),$(word 2,$(MAKECMDGOALS))),)

.NOTPARALLEL:
.PHONY: $(MAKECMDGOALS)
$(MAKECMDGOALS):
	@$(MAKE) $@

else

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all program deps run test-programs test test-all sanitize gallery clean help

include $(addprefix tools/make/,compile.mk link.mk install.mk check.mk)

all: $(INSTALLABLE) ## Build all that `install` installs.
	@rm -f $(FINISH)

program: $(PROGRAM) ## Build the program alone.

deps: ## Install the system packages that are missing.
	@tools/install-packages

run: $(PROGRAM) $(if $(THIS_MACHINE),leave-finish-script) ## Build for this machine alone, and open the window.
ifdef DISPLAY
	@$(PROGRAM) $(ARGS)
else
	@$(PROGRAM) render $(ARGS) -o juliaview.png
	@echo "There is no display, so the picture is in juliaview.png."
endif

test-programs: all $(BUILD)/time-calls $(TEST_PROGRAMS) ## Build the program and the tests.

test: test-programs ## Run the tests, but not the long ones.
	@python3 tests/run.py --jobs=$(JOBS) $(BUILD) $(or $(TESTS),--quick)

test-all: test-programs ## Run the tests, and the long ones too.
	@python3 tests/run.py --jobs=$(JOBS) $(BUILD) $(TESTS)

sanitize: ## Run all the tests under AddressSanitizer and UndefinedBehaviorSanitizer.
	@$(MAKE) test-all BUILD=$(BUILD)/sanitize CUDA=0 SANITIZE=1

gallery: $(PROGRAM) ## Draw the pictures of the README and the manual, and the icon, again.
	@for scene in docs/gallery/*.scene tools/packaging/icon.scene; do \
	    $(PROGRAM) render $$scene --backend cpu -o $${scene%.scene}.png || exit; \
	done
	@for tour in $(wildcard docs/gallery/*.tour); do \
	    $(PROGRAM) animate $$tour --backend cpu --fps 20 -o $${tour%.tour}.gif || exit; \
	done

clean: ## Remove what was built.
	rm -rf $(BUILD)

## BUILD=dir        Where the build goes (build).
## CUDA=0           Build for the CPU alone.
## CUDA_ARCH=sm_86  The GPUs to build for (all that nvcc knows; for run, this machine's).
## NVCC_CCBIN=g++-12  The C++ compiler for nvcc, if the usual one is too new for it.
## JOBS=n           How many commands run at once (one for each core).
## DEBUG=1          Turn asserts on, and describe variables to a debugger.
## WERROR=1         Make warnings errors.
## V=1              Show each command.
## ARGS='...'       For run: the program's options.
## PREFIX=dir       For install and uninstall: where (/usr/local).
## LIBDIR=dir       The same for the library (PREFIX/lib).
## DESTDIR=dir      A folder that stands in for /, for packagers.
## SECONDS=n        For fuzz: how long each fuzzer runs (600).
## SEEDS='...'      For fuzz: more folders of files to start from.
## TESTS=word       For test: only the files with this word in their path, long or not.
## FILES='...'      For format and lint: only these files.
help: ## List the targets and the variables.
	@echo "Targets:"
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-20s%s\n", $$1, $$2 }' Makefile tools/make/*.mk
	@echo "Variables:"
	@awk -F '  +' '/^## / { printf "  %-20s%s\n", substr($$1, 4), $$2 }' Makefile

endif
