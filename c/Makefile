# Builds ncdx-cat. README.md tells where the libraries are sought.

CFLAGS ?= -O2 -Wall -Wextra
PROGRAM ?= ncdx-cat

ifneq ($(MAKECMDGOALS),clean)

# Each library is the name to link, and its header.
REQUIRED := blosc/blosc.h zfp/zfp.h zstd/zstd.h z/zlib.h jansson/jansson.h
OPTIONAL := blosc2/blosc2.h bz2/bzlib.h lz4/lz4.h

search = $(if $(DEPS),-isystem '$(DEPS)/include' -L'$(DEPS)/lib' -Xlinker -rpath -Xlinker '$(DEPS)/lib')
name = $(patsubst %/,%,$(dir $1))
# Not pkg-config, since libzfp and libbz2 come without a file for it.
links = $(shell echo 'int main(void) { return 0; }' | $(CC) $(CPPFLAGS) $(search) $(LDFLAGS) \
  -include $(notdir $1) -x c - -l$(call name,$1) -o /dev/null 2>/dev/null && echo yes)
absent = $(strip $(foreach library,$1,$(if $(call links,$(library)),,$(call name,$(library)))))

ifneq ($(call links,m/math.h),yes)
  $(error The C compiler '$(CC)' is missing or does not work)
endif
ifeq ($(origin DEPS),undefined)
  ifneq ($(call absent,$(REQUIRED)),)
    DEPS := $(CONDA_PREFIX)
  endif
endif

MISSING := $(call absent,$(REQUIRED))
ifneq ($(MISSING),)
  $(error Missing, or without headers: $(MISSING:%=lib%). Install them as c/README.md says, \
    or set DEPS to the folder that has their include/ and lib/)
endif
LEFT_OUT := $(call absent,$(OPTIONAL))
WITHOUT := $(if $(LEFT_OUT),$(shell echo $(LEFT_OUT:%=-DNCDX_NO_%) | tr a-z A-Z))
LIBRARIES := $(filter-out $(LEFT_OUT),$(call name,$(REQUIRED) $(OPTIONAL)))

endif

# It is always built, because a library may have been installed since.
.PHONY: all clean
all:
	$(if $(LEFT_OUT),@echo 'Not found: $(LEFT_OUT:%=lib%). These codecs will be refused: $(LEFT_OUT).' >&2)
	$(CC) -std=c99 $(CPPFLAGS) $(WITHOUT) $(CFLAGS) $(search) $(LDFLAGS) -o '$(PROGRAM)' \
	  ncdx.c ncdx-cat.c $(LDLIBS) $(LIBRARIES:%=-l%)

clean:
	rm -f '$(PROGRAM)'
