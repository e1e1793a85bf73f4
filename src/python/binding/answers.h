// Where a batch leaves its answers, which the C library gives as structs.
//
// Most batches fill one array of them. One of millions answers a chunk at a time in a buffer, and copies
// each field from there to an array of its own. The caller can then keep one field without the others, and
// the answers are never held twice.
#ifndef SEGDIST_PYTHON_ANSWERS_H
#define SEGDIST_PYTHON_ANSWERS_H

#include "batch.h"

#include <deque>

// The arrays of a struct's fields.
class Fields {
  public:
    // `fields` has a pair for each: its offset in a struct of `struct_size` bytes, and an array of `count`.
    Fields(nb::handle fields, size_t struct_size, size_t count);

    // Copies the fields of `range.count` structs to that range of the arrays.
    void spread(const void *structs, Range range, uint32_t threads) const;

  private:
    struct Field {
        size_t offset, size;
        char *values;
    };

    size_t struct_size_;
    std::deque<Buffer> buffers_;
    std::vector<Field> fields_;
};

template <typename T>
class Answers {
  public:
    // `room` is an array of structs, or a tuple of the count of answers, a buffer of structs, and the fields.
    // Each query has `width` answers.
    explicit Answers(nb::handle room, size_t width = 1)
        : structs_(nb::isinstance<nb::tuple>(room) ? nb::object(room[1]) : nb::borrow(room)),
          size_(structs_.size()), width_(width) {
        require(width > 0, "k must be 1 or more");
        if (!nb::isinstance<nb::tuple>(room))
            return;
        require(structs_.size() >= width, "the buffer is too small");
        size_ = nb::cast<size_t>(room[0]);
        fields_.emplace(nb::object(room[2]), sizeof(T), size_);
    }

    size_t size() const { return size_; }

    // A task that calls `answer(queries, out)` for a chunk of queries, or for each part of it that fits the
    // buffer. It takes one chunk at a time.
    template <typename Answer>
    Task filler(Workload workload, Answer answer) const {
        return [this, workload, answer](Range chunk) {
            if (!fields_)
                return answer(chunk, structs_.from(chunk.first * width_));
            const size_t most = structs_.size() / width_;
            for (size_t first = chunk.first; first < end_of(chunk); first += most) {
                const Range part = {first, std::min(most, end_of(chunk) - first)};
                answer(part, structs_.from(0));
                fields_->spread(structs_.from(0), {part.first * width_, part.count * width_},
                                workload.threads);
            }
        };
    }

    // Answers the whole batch so.
    template <typename Answer>
    void fill(Workload workload, Answer answer) const {
        in_chunks(size_ / width_, workload, filler(workload, answer));
    }

  private:
    Array<T> structs_;
    size_t size_, width_;
    std::optional<Fields> fields_;
};

#endif
