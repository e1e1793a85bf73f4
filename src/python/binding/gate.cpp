#include "gate.h"

#include "batch.h"

#include <algorithm>
#include <chrono>

namespace {

constexpr std::chrono::microseconds GATE_POLL{100};

unsigned forks = 0;

} // namespace

void Gate::after_fork() { forks += is_nested() ? 0 : 1; }

void Gate::forget_parent() {
    if (forks_seen_ == forks)
        return;
    if (is_edited())
        throw std::runtime_error("this process was forked while the index was being edited");
    queries_ = 0;
    waiting_.clear();
    forks_seen_ = forks;
}

// A filter or signal handler may be what the queue waits for, so it goes ahead of the queue.
bool Gate::admits(Purpose purpose, Queue::const_iterator place) const {
    const auto ahead_end = is_nested() ? waiting_.begin() : place;
    if (purpose == Purpose::EDIT)
        return !is_edited() && queries_ == 0 && ahead_end == waiting_.begin();
    return !is_edited() && std::find(waiting_.begin(), ahead_end, Purpose::EDIT) == ahead_end;
}

void Gate::wait_for_turn(Purpose purpose) {
    if (admits(purpose, waiting_.end()))
        return;
    if (purpose == Purpose::EDIT && is_nested())
        throw std::runtime_error(
            "an index that is in use cannot be edited from a filter or a signal handler");
    const auto place = waiting_.insert(waiting_.end(), purpose);
    try {
        while (!admits(purpose, place)) {
            without_gil([] { std::this_thread::sleep_for(GATE_POLL); });
            handle_signals();
        }
    } catch (...) {
        waiting_.erase(place);
        throw;
    }
    waiting_.erase(place);
}

Gate::Query::Query(Gate &gate) : gate_(gate) {
    gate.forget_parent();
    if (gate.editor_ == std::this_thread::get_id())
        throw std::runtime_error("an index cannot be queried from inside its own edit");
    gate.wait_for_turn(Purpose::QUERY);
    gate.queries_++;
}

Gate::Edit::Edit(Gate &gate) : gate_(gate) {
    gate.forget_parent();
    gate.wait_for_turn(Purpose::EDIT);
    gate.editor_ = std::this_thread::get_id();
}
