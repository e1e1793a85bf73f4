#include "guard.h"

#include "report.h"
#include "values.h"

#include <sys/mman.h>
#include <unistd.h>

enum { MOST_SPARES = 16 };

/* Most blocks fit in one page. Reusing those mappings saves the system calls that would dominate a test. */
static void *spares[MOST_SPARES];
static size_t spare_count;

static size_t page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }

static char *map_between_guards(size_t usable) {
    const size_t page = page_size();
    if (usable == page && spare_count > 0) {
        return spares[--spare_count];
    }
    char *mapping = mmap(NULL, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(mapping != MAP_FAILED);
    REQUIRE(mprotect(mapping + page, usable, PROT_READ | PROT_WRITE) == 0);
    return mapping;
}

guarded guard_create(size_t size, guard_side side) {
    const size_t page = page_size();
    const size_t usable = (size / page + 1) * page;
    char *mapping = map_between_guards(usable);
    char *memory = mapping + page + (side == GUARD_AFTER || size == 0 ? usable - size : 0);
    mark_untouched(memory, size);
    return (guarded){memory, mapping, usable + 2 * page};
}

void guard_destroy(guarded block) {
    if (block.mapping_size == 3 * page_size() && spare_count < MOST_SPARES) {
        spares[spare_count++] = block.mapping;
    } else if (block.mapping != NULL) {
        REQUIRE(munmap(block.mapping, block.mapping_size) == 0);
    }
}
