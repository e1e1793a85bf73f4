// NumPy's memory as the C library's views and arrays. The package has already chosen shapes and types; they
// are checked again here so that no mistake can reach outside a buffer.
#ifndef SEGDIST_PYTHON_BUFFERS_H
#define SEGDIST_PYTHON_BUFFERS_H

#include <nanobind/nanobind.h>
#include <segdist/segdist.h>

#include <stdexcept>
#include <string_view>
#include <vector>

namespace nb = nanobind;

// Throws for an error status. Needs no GIL.
inline segdist_status check(segdist_status status) {
    if (status == SEGDIST_ERROR_NO_MEMORY)
        throw std::bad_alloc();
    if (status < 0)
        throw std::invalid_argument(segdist_status_message(status));
    return status;
}

inline void require(bool condition, const char *message) {
    if (!condition)
        throw std::invalid_argument(message);
}

// The buffer protocol, unlike nb::ndarray, allows strides that are no multiple of the item's size.
class Buffer {
  public:
    Buffer(nb::handle array, int flags) {
        if (PyObject_GetBuffer(array.ptr(), &buffer_, flags) != 0)
            throw nb::python_error();
    }
    Buffer(const Buffer &) = delete;
    Buffer &operator=(const Buffer &) = delete;
    ~Buffer() { PyBuffer_Release(&buffer_); }
    const Py_buffer *operator->() const { return &buffer_; }

  private:
    Py_buffer buffer_{};
};

// A contiguous array, which is writable unless T is const.
template <typename T>
class Array {
  public:
    explicit Array(nb::handle array) : buffer_(array, std::is_const_v<T> ? PyBUF_SIMPLE : PyBUF_WRITABLE) {
        require(buffer_->len == 0 || buffer_->itemsize == sizeof(T), "an array has the wrong type");
    }
    Array(nb::handle array, size_t count) : Array(array) {
        require(size() == count, "an array has the wrong length");
    }
    size_t size() const { return static_cast<size_t>(buffer_->len) / sizeof(T); }
    T *from(size_t first) const { return static_cast<T *>(buffer_->buf) + first; }
    T &operator[](size_t i) const { return *from(i); }

  private:
    Buffer buffer_;
};

// The elements first .. first + count - 1 of a batch.
struct Range {
    size_t first, count;
};

inline size_t end_of(Range range) { return range.first + range.count; }

// A tuple of an array of x and an array of y, of one type and stride.
class Points {
  public:
    explicit Points(nb::handle columns) : x_(columns[0], PyBUF_RECORDS_RO), y_(columns[1], PyBUF_RECORDS_RO) {
        const std::string_view format = x_->format;
        require(x_->ndim == 1 && y_->ndim == 1 && x_->shape[0] == y_->shape[0] &&
                    x_->strides[0] == y_->strides[0] &&
                    format.back() == std::string_view(y_->format).back() &&
                    (format.back() == 'd' || format.back() == 'f'),
                "the columns of x and y differ");
        const int32_t type = format.back() == 'd' ? SEGDIST_F64 : SEGDIST_F32;
        view_ = {x_->buf, y_->buf, static_cast<size_t>(x_->shape[0]), x_->strides[0], type, 0};
    }

    // For a batch of `count` elements. One point is repeated.
    Points(nb::handle columns, size_t count) : Points(columns) {
        require(view_.count == count || view_.count == 1, "the counts of points differ");
        view_.stride = view_.count == 1 ? 0 : view_.stride;
        view_.count = count;
    }

    size_t size() const { return view_.count; }
    const segdist_points *all() const { return &view_; }

    segdist_points slice(Range range) const {
        const ptrdiff_t offset = static_cast<ptrdiff_t>(range.first) * view_.stride;
        segdist_points part = view_;
        part.x = static_cast<const char *>(view_.x) + offset;
        part.y = static_cast<const char *>(view_.y) + offset;
        part.count = range.count;
        return part;
    }

    segdist_point operator[](size_t i) const {
        const segdist_points one = slice({i, 1});
        return {read(one.x), read(one.y)};
    }

  private:
    template <typename T>
    static double read_as(const void *at) {
        T value;
        memcpy(&value, at, sizeof value);
        return value;
    }
    double read(const void *at) const {
        return view_.type == SEGDIST_F64 ? read_as<double>(at) : read_as<float>(at);
    }

    Buffer x_, y_;
    segdist_points view_{};
};

// A tuple of origins and axes. The axes may be none, for no turn.
class Placements {
  public:
    Placements(nb::handle at, size_t count)
        : turns_(Points(at[1]).size() > 0), origins_(at[0], count), axes_(at[1], turns_ ? count : 0) {}

    segdist_placements slice(Range range) const {
        return {origins_.slice(range), turns_ ? axes_.slice(range) : *axes_.all()};
    }

    segdist_point origin(size_t i) const { return origins_[i]; }
    segdist_point axis(size_t i) const { return turns_ ? axes_[i] : segdist_point{1, 0}; }

  private:
    bool turns_;
    Points origins_, axes_;
};

template <typename T>
nb::bytearray bytes_of(const std::vector<T> &items) {
    return nb::bytearray(items.data(), items.size() * sizeof(T));
}

#endif
