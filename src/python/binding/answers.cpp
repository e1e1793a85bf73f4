#include "answers.h"

#include <cstring>

namespace {

// So many structs stay in the first cache while each of their fields is copied in turn.
constexpr size_t SPREAD_BLOCK = 128;

template <size_t SIZE>
void copy_field(const char *from, size_t stride, size_t count, char *to) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        std::memcpy(to + i * SIZE, from + i * stride, SIZE);
}

} // namespace

Fields::Fields(nb::handle fields, size_t struct_size, size_t count) : struct_size_(struct_size) {
    require(count > 0, "an empty batch has no fields");
    for (const nb::handle field : fields) {
        const Buffer &buffer = buffers_.emplace_back(nb::object(field[1]), PyBUF_WRITABLE);
        const auto offset = nb::cast<size_t>(field[0]);
        const size_t size = static_cast<size_t>(buffer->len) / count;
        require((size == 4 || size == 8 || size == 16) && offset + size <= struct_size,
                "an array has the wrong type");
        fields_.push_back({offset, size, static_cast<char *>(buffer->buf)});
    }
}

void Fields::spread(const void *structs, Range range, uint32_t threads) const {
    in_parallel({0, range.count}, threads, RENUMBERING_SHARE, [&](Range share) {
        for (size_t i = share.first; i < end_of(share); i += SPREAD_BLOCK)
            for (const Field &field : fields_) {
                const auto copy = field.size == 4   ? copy_field<4>
                                  : field.size == 8 ? copy_field<8>
                                                    : copy_field<16>;
                copy(static_cast<const char *>(structs) + i * struct_size_ + field.offset, struct_size_,
                     std::min(SPREAD_BLOCK, end_of(share) - i),
                     field.values + (range.first + i) * field.size);
            }
    });
}
