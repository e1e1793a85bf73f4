#include "batch.h"

#include <algorithm>
#include <chrono>
#include <future>

namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// A chunk is sized, from the time that the last one took, to end this soon after Ctrl-C.
constexpr Seconds CHUNK_TIME{0.25}, JOB_CHUNK_TIME{10};
// Taking the GIL from a busy thread costs 5 ms, so quick chunks do not stop for signals each time.
constexpr Seconds SIGNAL_INTERVAL{0.1};
// Chunks grow in steps until enough elements have been timed.
constexpr size_t FIRST_CHUNK = 32, CHUNK_GROWTH = 32, FAIR_SAMPLE = 1000;
// The C library gains from sorting up to so many points a vertex together. Beyond that, a small chunk is
// better: its answers are still in cache when they are renumbered. But each chunk starts its threads anew.
constexpr size_t POINTS_PER_VERTEX = 16, CACHED_CHUNK = 1 << 14, CHUNK_PER_THREAD = 1 << 19;
// Each query inside a filter takes up to 32 KiB of stack, which Python's recursion limit does not count.
constexpr unsigned MAX_NESTING = 8;

// How many filters and signal handlers this thread is inside.
thread_local unsigned nesting = 0;
thread_local const Job *job = nullptr;

// At exit, Python before 3.14 ends a daemon thread that asks for the GIL by unwinding its stack. That would
// run our destructors without the GIL, or abort. The thread sleeps instead, as it does in later releases.
template <typename Call>
void enter_python(Call call) noexcept {
    nesting++;
    try {
        call();
    } catch (...) {
        for (;;)
            std::this_thread::sleep_for(std::chrono::hours(1));
    }
    nesting--;
}

} // namespace

void handle_signals() {
    int status = 0;
    enter_python([&] { status = PyErr_CheckSignals(); });
    if (status != 0)
        throw nb::python_error();
}

void without_gil(const std::function<void()> &work) {
    std::exception_ptr error;
    PyThreadState *state = PyEval_SaveThread();
    try {
        work();
    } catch (...) {
        error = std::current_exception();
    }
    enter_python([&] { PyEval_RestoreThread(state); });
    if (error)
        std::rethrow_exception(error);
}

size_t largest_chunk(Workload workload) {
    return std::max(POINTS_PER_VERTEX * workload.vertices,
                    workload.threads > 1 ? workload.threads * CHUNK_PER_THREAD : CACHED_CHUNK);
}

void in_chunks(size_t count, Workload workload, const Task &answer) {
    const size_t largest = largest_chunk(workload);
    const Seconds allowed = job != nullptr ? JOB_CHUNK_TIME : CHUNK_TIME;
    size_t done = 0, size = FIRST_CHUNK;
    const auto answer_one_chunk = [&] {
        const size_t left = count - done, chunk = left <= size + size / 2 ? left : size;
        const auto start = Clock::now();
        answer({done, chunk});
        done += chunk;
        const Seconds taken = Clock::now() - start + Seconds(1e-9);
        const double fitting = static_cast<double>(chunk) * (allowed / taken);
        const size_t most = done < FAIR_SAMPLE ? chunk * CHUNK_GROWTH : largest;
        size = std::max<size_t>(1, static_cast<size_t>(std::min(fitting, static_cast<double>(most))));
    };
    for (;;) {
        without_gil([&] {
            const auto until = Clock::now() + SIGNAL_INTERVAL;
            do
                answer_one_chunk();
            while (done < count && Clock::now() < until);
        });
        if (done == count || (job != nullptr && job->is_cancelled()))
            return;
        handle_signals();
    }
}

void Job::run(nb::handle query) const {
    job = this;
    PyObject *result = PyObject_CallNoArgs(query.ptr());
    job = nullptr;
    if (!nb::steal(result).is_valid())
        throw nb::python_error();
}

bool is_nested() { return nesting > 0; }

void in_parallel(Range range, uint32_t threads, size_t min_share, const Task &answer) {
    const size_t shares = std::clamp<size_t>(range.count / min_share, 1, threads);
    const size_t size = range.count / shares;
    std::vector<std::future<void>> others;
    // With both policies, a share that gets no thread runs in get().
    for (size_t i = 0; i + 1 < shares; i++)
        others.push_back(std::async(std::launch::async | std::launch::deferred, answer,
                                    Range{range.first + i * size, size}));
    answer({range.first + others.size() * size, range.count - others.size() * size});
    for (auto &other : others)
        other.get();
}

Search::Search(uint32_t flags, nb::handle accept, size_t feature_count, Namer name) : name_(std::move(name)) {
    search_.flags = flags;
    search_.context = this;
    if (PyCallable_Check(accept.ptr()) != 0) {
        if (nesting >= MAX_NESTING) {
            PyErr_SetString(PyExc_RecursionError, "queries inside accept are nested too deeply");
            throw nb::python_error();
        }
        callable_ = accept;
        search_.accept = ask_callable;
    } else if (!accept.is_none()) {
        const size_t size = mask_.emplace(accept).size();
        if (size != feature_count)
            throw std::invalid_argument("accept: expected a boolean for each of " +
                                        std::to_string(feature_count) + " features, got " +
                                        std::to_string(size));
        search_.accept = ask_mask;
    }
}

int32_t Search::ask_mask(void *context, size_t /*query*/, int32_t segment, int32_t line) {
    const Search &self = *static_cast<Search *>(context);
    return self.keeps(self.name_(segment, line).feature) ? 1 : 0;
}

int32_t Search::ask_callable(void *context, size_t /*query*/, int32_t segment, int32_t line) {
    Search &self = *static_cast<Search *>(context);
    int truth = -1;
    if (!self.raised_)
        enter_python([&] {
            const Name name = self.name_(segment, line);
            PyObject *answer =
                PyObject_CallFunction(self.callable_.ptr(), "nii", static_cast<Py_ssize_t>(self.query_),
                                      name.feature, name.segment);
            truth = answer != nullptr ? PyObject_IsTrue(answer) : -1;
            Py_XDECREF(answer);
        });
    self.raised_ = truth < 0;
    return truth != 0 ? 1 : 0; // after an error, accepting everything ends the search soonest
}

void Search::run(size_t count, Workload workload, const Task &answer) {
    if (!callable_.is_valid() || count == 0)
        return in_chunks(count, workload, answer);
    for (query_ = 0; query_ < count; query_++) {
        answer({query_, 1});
        if (raised_)
            throw nb::python_error();
        handle_signals();
    }
}
