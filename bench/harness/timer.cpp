#include "harness/timer.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace {

std::map<std::string, timed_work> &pending() {
    static std::map<std::string, timed_work> rows;
    return rows;
}

// Noise only ever adds time, so the least of the repetitions is the best estimate.
class LeastTime : public benchmark::BenchmarkReporter {
  public:
    bool ReportContext(const Context & /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            if (run.run_type != Run::RT_Iteration) {
                continue;
            }
            const timed_work &work = pending().at(run.run_name.function_name);
            const double ns = work.wall_clock ? run.GetAdjustedRealTime() : run.GetAdjustedCPUTime();
            *work.ns = std::fmin(*work.ns, ns / static_cast<double>(work.items));
        }
    }
};

void repeat(benchmark::State &state, const timed_work &work) {
    if (work.prepare != nullptr) {
        work.prepare(work.context);
    }
    while (state.KeepRunning()) {
        work.run(work.context);
    }
}

} // namespace

int timer_start(int argc, char **argv, void (*print_usage)(void)) {
    std::array<std::string, 4> defaults = {"--benchmark_enable_random_interleaving=true",
                                           "--benchmark_repetitions=5", "--benchmark_min_time=0.003",
                                           "--benchmark_time_unit=ns"};
    std::vector<char *> arguments(argv, argv + argc);
    for (std::string &option : defaults) {
        arguments.insert(arguments.begin() + 1, option.data()); // first, so that the caller's override them
    }
    int count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data(), print_usage);
    std::copy_n(arguments.begin(), count, argv);
    return count;
}

void timer_add(timed_work work, const char *name_format, ...) {
    std::array<char, 256> name{};
    va_list arguments;
    va_start(arguments, name_format);
    std::vsnprintf(name.data(), name.size(), name_format, arguments);
    va_end(arguments);
    *work.ns = NAN;
    pending()[name.data()] = work;
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it
    benchmark::RegisterBenchmark(name.data(), repeat, work)->UseRealTime();
}

void timer_run(void) {
    LeastTime reporter;
    std::ostringstream ignored; // a filter may match nothing in this group and still match in another
    reporter.SetErrorStream(&ignored);
    // Quick rows go round again: the more repetitions, the likelier each row is to meet a quiet moment.
    const auto enough = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
    const auto was_timed = [](const auto &row) { return !std::isnan(*row.second.ns); };
    do {
        benchmark::RunSpecifiedBenchmarks(&reporter);
    } while (std::chrono::steady_clock::now() < enough &&
             std::any_of(pending().begin(), pending().end(), was_timed));
    benchmark::ClearRegisteredBenchmarks();
    pending().clear();
}
