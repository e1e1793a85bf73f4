# A user's Makefile. Run it from an empty directory, with PKG_CONFIG_PATH set.
VPATH := $(dir $(MAKEFILE_LIST))
CPPFLAGS := $(shell pkg-config --cflags segdist)
COMPILE_C := $(CC) -std=c99 $(CPPFLAGS)
COMPILE_CXX := $(CXX) -std=c++17 $(CPPFLAGS)
SHARED := $(shell pkg-config --libs segdist) -Wl,-rpath,$(shell pkg-config --variable=libdir segdist)
STATIC := -static $(shell pkg-config --static --libs segdist)

all: c_shared c_static cpp_shared cpp_static

c_shared: consumer.c
	$(COMPILE_C) $< -o $@ $(SHARED)
c_static: consumer.c
	$(COMPILE_C) $< -o $@ $(STATIC)
cpp_shared: consumer.cpp
	$(COMPILE_CXX) $< -o $@ $(SHARED)
cpp_static: consumer.cpp
	$(COMPILE_CXX) $< -o $@ $(STATIC)
