// Admits any number of queries to an index, or one edit. Those that must wait are admitted in the order that
// they came, so neither kind can starve the other. The GIL guards the state, and every wait can be
// interrupted.
#ifndef SEGDIST_PYTHON_GATE_H
#define SEGDIST_PYTHON_GATE_H

#include <list>
#include <thread>

class Gate {
  public:
    class Query {
      public:
        explicit Query(Gate &gate);
        Query(const Query &) = delete;
        Query &operator=(const Query &) = delete;
        ~Query() { gate_.queries_--; }

      private:
        Gate &gate_;
    };

    class Edit {
      public:
        explicit Edit(Gate &gate);
        Edit(const Edit &) = delete;
        Edit &operator=(const Edit &) = delete;
        ~Edit() { gate_.editor_ = {}; }

      private:
        Gate &gate_;
    };

    // To be called in the child of a fork, which has none of its parent's other threads.
    static void after_fork();

  private:
    enum class Purpose { QUERY, EDIT };
    using Queue = std::list<Purpose>;

    bool is_edited() const { return editor_ != std::thread::id(); }
    void forget_parent();
    bool admits(Purpose purpose, Queue::const_iterator place) const;
    void wait_for_turn(Purpose purpose);

    unsigned queries_ = 0, forks_seen_ = 0;
    std::thread::id editor_;
    Queue waiting_;
};

#endif
