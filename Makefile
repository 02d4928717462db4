# make         builds build/judge, and installs nothing
# make install puts it below PREFIX, by default /usr/local; `make uninstall` takes it away
# make deb     builds a Debian package in build/
# make demo    installs what is missing, builds, and judges a right and a wrong solution
# make test    installs what is missing, builds, and runs every test
# make bench   measures the judge against bare baselines
# make regress checks the generated cases, and verifies the problems and their solutions
# make fuzz    fuzzes the parsers; TARGETS='compare yaml' and SECONDS=600 choose which and how long
# make lint    checks format, static analysis, warnings and layers; `make format` mends the first

BUILD ?= build
STRICT_BUILD ?= $(BUILD)/strict
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
JOBS := $(shell nproc)
MAKEFLAGS += --no-print-directory

LIBRARIES := libseccomp yaml-0.1 jansson nettle libutf8proc sqlite3 expat md4c libpcre2-8
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wold-style-definition -Wvla -Wundef -Wwrite-strings -Wpointer-arith
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -iquote judge
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -Wa,-Ijudge,-I$(BUILD)
LINK = $(CC) $(CFLAGS) $(INSTRUMENT) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs $(LIBRARIES)) \
	-lcsv -pthread -lm

# Built without the sanitizers and embedded in the judge: the sandbox's init, and the code that goes
# into submissions.
INIT_SOURCES := $(wildcard judge/sandbox/init/*.c) judge/sandbox/protocol.c $(wildcard judge/base/*.c)
INIT_OBJECTS := $(patsubst judge/%.c,$(BUILD)/init/%.o,$(INIT_SOURCES))
RUNTIME := $(addprefix $(BUILD)/embedded/,crash.o clock.so function.o call.o leaks.o no_main.o \
	trace.o)
COMPILE_RUNTIME = $(CC) $(LANGUAGE) $(WARNINGS) $(filter -Werror,$(CFLAGS)) -O2 -fPIC

APART := judge/tests/% judge/sandbox/init/% judge/language/runtime/%
SOURCES := $(filter-out $(APART),$(wildcard judge/*/*.c judge/*/*/*.c))
TEST_SOURCES := $(wildcard judge/tests/*.c judge/tests/*/*_test.c)
objects = $(patsubst judge/%.c,$(BUILD)/objects/%.o,$(1))
OBJECTS := $(call objects,$(SOURCES))
TEST_OBJECTS := $(call objects,$(TEST_SOURCES)) $(filter-out %/cli/main.o,$(OBJECTS))

FUZZ_CC ?= clang
FUZZ_SOURCES := $(wildcard judge/tests/fuzz/*.c)
FUZZERS := $(patsubst judge/tests/fuzz/%.c,$(BUILD)/%,$(FUZZ_SOURCES))
fuzz: TARGETS = $(notdir $(FUZZERS))
fuzz: SECONDS = 60

.PHONY: all libraries install uninstall deb demo bench test unit sanitized races e2e installed
.PHONY: regress fuzz lint format clean
.DELETE_ON_ERROR:

all: $(BUILD)/judge

$(BUILD)/judge: $(OBJECTS)
	@echo "LD $@"
	@$(LINK)

# The second has only the engine's suites and what they need, so that it is quick to build.
ABOVE_ENGINE := $(addprefix $(BUILD)/objects/,cli/% classroom/% setter/% report/%)
ENGINE_TEST_SOURCES := $(wildcard judge/tests/*.c judge/tests/engine/*_test.c)
$(BUILD)/unit-tests: $(TEST_OBJECTS)
$(BUILD)/engine-tests: $(call objects,$(ENGINE_TEST_SOURCES)) $(filter-out $(ABOVE_ENGINE),$(OBJECTS))
$(BUILD)/unit-tests $(BUILD)/engine-tests:
	@echo "LD $@"
	@$(LINK) $(shell pkg-config --libs check)

$(BUILD)/libjudge.a: $(filter-out $(BUILD)/objects/cli/%,$(OBJECTS))
	@rm -f $@
	@$(AR) rcsT $@ $^

$(FUZZERS): $(BUILD)/%: $(BUILD)/objects/tests/fuzz/%.o $(BUILD)/libjudge.a
	@echo "LD $@"
	@$(LINK) -fsanitize=fuzzer

$(BUILD)/objects/%.o: judge/%.c | libraries
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(INSTRUMENT) -include judge/base/banned.h -c -o $@ $<

$(BUILD)/init/%.o: judge/%.c | libraries
	@mkdir -p $(@D)
	@$(COMPILE) -include judge/base/banned.h -c -o $@ $<

# A static init starts sooner and is smaller, but some systems, like Fedora, lack the library.
INIT_LINKAGE = $(if $(filter /%,$(shell $(CC) -print-file-name=libc.a)),-static)
$(BUILD)/embedded/init: $(INIT_OBJECTS)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) $(INIT_LINKAGE) -s -o $@ $^ -pthread

$(BUILD)/embedded/%.o: judge/language/runtime/%.c | libraries
	@mkdir -p $(@D)
	@$(COMPILE_RUNTIME) -c -o $@ $<

$(BUILD)/embedded/%.so: judge/language/runtime/%.c judge/language/runtime/clock.h | libraries
	@mkdir -p $(@D)
	@$(COMPILE_RUNTIME) -shared -s -o $@ $<

# A page has one style sheet and one script, so the modules are joined, and lose their imports.
WEB := judge/report/web
$(BUILD)/embedded/report.css: $(filter-out %/statement.css %/booklet.css %/feedback.css,$(sort $(wildcard $(WEB)/*.css)))
$(BUILD)/embedded/statement.css: $(WEB)/base.css $(WEB)/statement.css $(WEB)/booklet.css
$(BUILD)/embedded/report.js: $(filter-out %/main.js,$(sort $(wildcard $(WEB)/*.js))) $(WEB)/main.js
WEB_BUNDLES := $(addprefix $(BUILD)/embedded/,report.css statement.css report.js)
$(WEB_BUNDLES):
	@mkdir -p $(@D)
	@awk '/^import /{skip = 1} !skip; /;$$/{skip = 0}' $^ >$@

# An autograder for Gradescope builds the judge from this, for whatever system it runs on.
SHIPPED := Makefile LICENSE scripts/setup \
	$(sort $(shell find judge -name tests -prune -o -type f -not -name '.*' -print))
$(BUILD)/embedded/source.tar.gz: $(SHIPPED)
	@mkdir -p $(@D)
	@tar --owner=0 --group=0 --numeric-owner --mtime=@0 --mode=go=rX -cf - $^ | gzip -n >$@

$(BUILD)/objects/classroom/export/export.o: $(BUILD)/embedded/source.tar.gz
$(BUILD)/objects/report/html/frame.o: $(WEB_BUNDLES) $(WEB)/feedback.css $(wildcard $(WEB)/*.html)
$(BUILD)/objects/report/pdf/latex.o: judge/report/pdf/preamble.tex
$(BUILD)/objects/codec/workbook.o: judge/codec/workbook.py
$(BUILD)/objects/sandbox/host.o: $(BUILD)/embedded/init
$(BUILD)/objects/language/support.o: $(RUNTIME) $(wildcard judge/language/search/*) \
	$(wildcard judge/language/runtime/*.py) judge/language/runtime/JudgeTrace.java
$(BUILD)/objects/classroom/assemble/portability.o: $(wildcard judge/classroom/assemble/stand_ins/*.h)
$(BUILD)/embedded/function.o: judge/language/runtime/function.h
$(BUILD)/objects/function/driver.o: judge/language/runtime/function.h
$(call objects,$(wildcard judge/function/binding_*.c)): $(wildcard judge/function/drivers/*)
$(BUILD)/embedded/call.o: judge/language/runtime/call.h
$(BUILD)/embedded/leaks.o: judge/language/runtime/leaks.h
$(BUILD)/embedded/trace.o: judge/model/trace_events.h
$(call objects,$(wildcard judge/engine/call/*.c judge/engine/check/*.c)): \
	judge/language/runtime/call.h $(wildcard judge/engine/drivers/*)
$(BUILD)/objects/repair/switched_source.o: $(wildcard judge/repair/switches/*)
$(BUILD)/objects/setter/export/validators.o: judge/setter/export/embedded/adapter.c
$(BUILD)/objects/language/table.o: judge/language/languages.yaml
$(BUILD)/objects/setter/generate/scaffold.o: $(shell find judge/setter/generate/*template -type f)

# Check's macros pass a spare argument to a format. Rows of tables leave out what is zero.
$(call objects,$(TEST_SOURCES)): WARNINGS += -Wno-format-extra-args -Wno-missing-field-initializers

libraries:
	@scripts/setup --check build

# Through the environment, a path stays one word whatever it holds.
export PREFIX DESTDIR

install: all
	@scripts/setup --check install
	@scripts/packaging/install $(BUILD)/judge

uninstall:
	@scripts/packaging/install --remove

deb: all
	@scripts/setup --check deb
	@scripts/packaging/deb $(BUILD)/judge $(BUILD)

demo:
	@scripts/setup build run
	@$(MAKE) -j$(JOBS) all
	@scripts/demo $(BUILD)/judge

bench:
	@scripts/setup build run test
	@$(MAKE) -j$(JOBS) all
	@scripts/bench/run $(BUILD)/judge $(ROWS)

test:
	@scripts/setup build run deb test
	@$(MAKE) -j$(JOBS) all
	@$(MAKE) sanitized races e2e installed

unit: $(BUILD)/unit-tests
	scripts/unit $(BUILD)/unit-tests

# The main path of each command. A finding must not pass for the exit status 1 of a rejection. The
# program is linked beside the plain one, since it looks for problems/ one folder above itself.
SANITIZED_E2E := assignment contest gen groups interactive listen marking releases run stress try \
	upload validators verify
sanitized:
	@$(MAKE) -j$(JOBS) BUILD=$(BUILD)/sanitized CFLAGS='-Og -g1' INSTRUMENT='$(SANITIZERS)' all unit
	@ln -f $(BUILD)/sanitized/judge $(BUILD)/judge-sanitized
	JUDGE=$(abspath $(BUILD)/judge-sanitized) ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 \
		scripts/e2e $(SANITIZED_E2E:%=judge/tests/e2e/%.bats)

# Older releases of ThreadSanitizer cannot start where addresses are very random.
races:
	@$(MAKE) -j$(JOBS) BUILD=$(BUILD)/races CFLAGS='-Og -g1' INSTRUMENT=-fsanitize=thread \
		$(BUILD)/races/engine-tests
	TSAN_OPTIONS=halt_on_error=1 $(shell setarch -R true 2>/dev/null && echo setarch -R) \
		$(BUILD)/races/engine-tests

e2e: all
	scripts/e2e

installed:
	JOBS=1 scripts/e2e judge/tests/installed/*.bats

regress:
	@scripts/setup build run
	@$(MAKE) -j$(JOBS) all
	JUDGE_PREPARE=0 $(BUILD)/judge gen --check
	JUDGE_PREPARE=0 $(BUILD)/judge verify

fuzz:
	@scripts/setup build run test fuzz
	@$(MAKE) -j$(JOBS) BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' CFLAGS='-O1 -g' \
		INSTRUMENT='$(SANITIZERS) -fsanitize=fuzzer-no-link' $(addprefix $(BUILD)/fuzz/,$(TARGETS))
	scripts/fuzz $(BUILD)/fuzz $(SECONDS) $(TARGETS)

lint:
	@scripts/setup build test lint
	@$(MAKE) -j$(JOBS) BUILD=$(STRICT_BUILD) CFLAGS='$(CFLAGS) -Werror' all
	scripts/lint $(LANGUAGE)

format:
	scripts/lint --mend

clean:
	rm -rf $(BUILD)

-include $(TEST_OBJECTS:.o=.d) $(INIT_OBJECTS:.o=.d) $(BUILD)/objects/cli/main.d
-include $(patsubst %.o,%.d,$(call objects,$(FUZZ_SOURCES)))
