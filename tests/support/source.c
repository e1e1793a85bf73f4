#include "source.h"

/* SplitMix64. */
static uint64_t next_word(source *from) {
    uint64_t word = from->state += 0x9E3779B97F4A7C15U;
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9U;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBU;
    return word ^ (word >> 31);
}

/* Takes no more bytes than the choice needs, so that a fuzzer's mutation changes one choice. */
static uint64_t next_below(source *from, uint64_t limit) {
    if (from->byte_count == 0) {
        return next_word(from) % limit;
    }
    uint64_t value = 0;
    for (uint64_t rest = limit - 1; rest > 0 && from->byte_count > 0; rest >>= 8) {
        value = value << 8 | *from->bytes++;
        from->byte_count--;
    }
    from->state = from->state * 31 + value;
    return value % limit;
}

size_t draw_below(source *from, size_t limit) { return (size_t)next_below(from, limit); }

int draw_integer(source *from, int low, int high) {
    const int choices = high - low + 1;
    return low + (int)next_below(from, (uint64_t)choices);
}

bool draw_one_in(source *from, size_t chances) { return next_below(from, chances) == chances - 1; }

double draw_real(source *from, double low, double high) {
    return low + (high - low) * ((double)next_below(from, UINT64_C(1) << 53) * 0x1p-53);
}
