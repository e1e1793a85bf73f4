// Running the C library beside the interpreter: the GIL, Ctrl-C, threads and filters.
#ifndef SEGDIST_PYTHON_BATCH_H
#define SEGDIST_PYTHON_BATCH_H

#include "buffers.h"

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

using Task = std::function<void(Range)>;

void without_gil(const std::function<void()> &work);

// Runs the handlers of pending signals, and throws what they raise.
void handle_signals();

// What a handle tells a batch about the chunks that suit it.
struct Workload {
    uint32_t threads = 1;
    size_t vertices = 0;
};

inline segdist_options options_of(Workload workload) {
    segdist_options options = SEGDIST_OPTIONS_INIT;
    options.threads = workload.threads;
    return options;
}

// The size that the chunks of a long batch grow to.
size_t largest_chunk(Workload workload);

// Answers a batch in order, in chunks and without the GIL, and runs signal handlers between chunks. An empty
// batch is one empty chunk, so that its other arguments are checked.
void in_chunks(size_t count, Workload workload, const Task &answer);

// A batch on a thread that handles no signals, and so can take long chunks. Cancelled, it stops after one.
class Job {
  public:
    void run(nb::handle query) const;
    void cancel() { is_cancelled_ = true; }
    bool is_cancelled() const { return is_cancelled_; }

  private:
    bool is_cancelled_ = false; // guarded by the GIL
};

// Whether this thread is inside a filter or a signal handler that a query called.
bool is_nested();

// The fewest elements that repay a thread.
constexpr size_t QUERY_SHARE = 1024, RENUMBERING_SHARE = 1 << 15;

// Shares a range among threads, for the loops that the C library has no batch for.
void in_parallel(Range range, uint32_t threads, size_t min_share, const Task &answer);

// Calls `list(capacity, out, &total)` until `room` holds everything, and returns the total.
template <typename T, typename List>
size_t list_all(std::vector<T> &room, List list) {
    size_t total = 0;
    while (list(room.size(), room.data(), &total) == SEGDIST_OK && total > room.size())
        room.resize(2 * total);
    return total;
}

// A row of a join.
struct Pair {
    int64_t point, feature;
};

// What Python calls a segment.
struct Name {
    int32_t feature, segment;
};

// A query's flags and its `accept`, which is None, a callable, or a boolean for each feature.
class Search {
  public:
    using Namer = std::function<Name(int32_t segment, int32_t line)>;
    Search(uint32_t flags, nb::handle accept, size_t feature_count, Namer name);

    const segdist_search *get() const { return &search_; }
    bool has_mask() const { return mask_.has_value(); }
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): asked only with a mask
    bool keeps(int32_t feature) const { return (*mask_)[static_cast<size_t>(feature)] != 0; }

    // As in_chunks. With a callable, each chunk is one element and keeps the GIL, so that the callable runs
    // on this thread alone. What it raises is thrown once the C library has returned.
    void run(size_t count, Workload workload, const Task &answer);

  private:
    static int32_t ask_mask(void *context, size_t query, int32_t segment, int32_t line);
    static int32_t ask_callable(void *context, size_t query, int32_t segment, int32_t line);

    segdist_search search_ = SEGDIST_SEARCH_INIT;
    Namer name_;
    std::optional<Array<const uint8_t>> mask_;
    nb::handle callable_;
    size_t query_ = 0;
    bool raised_ = false;
};

// Runs `find(range, found)` over a batch, and returns all that it appends to `found`, in order. With a
// search, that runs the chunks.
template <typename T, typename Find>
nb::bytearray collect(size_t count, Workload workload, Find find, Search *search = nullptr,
                      size_t min_share = QUERY_SHARE) {
    std::map<size_t, std::vector<T>> shares;
    std::mutex mutex;
    size_t total = 0;
    const Task answer = [&](Range chunk) {
        in_parallel(chunk, workload.threads, min_share, [&](Range range) {
            std::vector<T> found;
            find(range, found);
            const std::lock_guard lock(mutex);
            total += found.size();
            shares[range.first] = std::move(found);
        });
    };
    if (search != nullptr)
        search->run(count, workload, answer);
    else
        in_chunks(count, workload, answer);
    nb::bytearray all;
    all.resize(total * sizeof(T));
    T *next = static_cast<T *>(all.data());
    for (const auto &share : shares)
        next = std::copy(share.second.begin(), share.second.end(), next);
    return all;
}

#endif
