# Installing, and the packages. The files and scripts for them are in tools/packaging/.

PREFIX ?= /usr/local

MANUAL      := $(BUILD)/juliaview.1
COMPLETION  := $(BUILD)/juliaview.bash
INSTALLABLE := $(PROGRAM) $(SHARED_LIBRARY) $(STATIC_LIBRARY) $(MANUAL) $(COMPLETION)

# Programs that print these from the same tables that juliaview reads.
$(BUILD)/tools/packaging/manual $(BUILD)/tools/packaging/completion: \
  $(BUILD)/%: $(BUILD)/objects/%.c.o $(ALL_PARTS)
	$(link)

$(MANUAL): $(BUILD)/tools/packaging/manual
	$(call step,write) $< > $@

$(COMPLETION): $(BUILD)/tools/packaging/completion tools/packaging/completion.bash
	$(call step,write) $< | cat tools/packaging/completion.bash - > $@

.PHONY: install uninstall deb dist

packaging = @BUILD='$(BUILD)' VERSION=$(VERSION) SONAME=$(SONAME) WITH_CUDA=$(if $(NVCC),yes) \
            CALLER_LIBRARIES='$(COMMON_LIBRARIES)' tools/packaging/$1
export PREFIX LIBDIR DESTDIR

# `make run` builds only a part of what is installed. It leaves this script, which builds the rest
# with the same variables. A complete build removes the script.
FINISH := $(BUILD)/finish-build

.PHONY: leave-finish-script
leave-finish-script:
	@mkdir -p $(BUILD); printf '%s\n' $(call quote,exec env -u MAKEFLAGS -u MAKELEVEL \
	    $(GIVEN_ENVIRONMENT) make all $(GIVEN_ARGUMENTS)) > $(FINISH)

# sudo has another PATH and none of the variables that the build was given. A build under it would
# start afresh, perhaps without CUDA, and leave files that only root can remove. So it installs the
# last build as it is, and has the build's owner run the script first if there is one.
KEEP_BUILD := $(and $(wildcard $(PROGRAM)),$(if $(filter all,$(MAKECMDGOALS)),,yes), \
                $(or $(SUDO_USER),$(shell [ -O $(PROGRAM) ] || echo yes)))
as_owner = $(if $(shell [ -O $(FINISH) ] || echo no), \
             setpriv $(shell stat -c '--reuid=%u --regid=%g' $(FINISH)) --init-groups --reset-env)

install: $(if $(KEEP_BUILD),,all) ## Install the program, the library and the manual.
	$(if $(and $(KEEP_BUILD),$(wildcard $(FINISH))),@$(as_owner) sh $(FINISH))
	$(call packaging,install install)

uninstall: ## Remove what `install` put in place.
	$(call packaging,install uninstall)

deb: all ## Build a Debian package.
	$(call packaging,make-deb)

dist: ## Build a source archive of the last commit.
	@mkdir -p $(BUILD)
	git archive --prefix=juliaview-$(VERSION)/ -o $(BUILD)/juliaview-$(VERSION).tar.gz HEAD
