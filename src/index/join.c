/* Runs a join's lines in order, on one thread or several, and finds the memory that it needs.
 *
 * Matches are stored in the order of their lines, but how many a line has is not known beforehand. So threads
 * work in two passes. In the first, each task joins some consecutive lines into a buffer of its own, and
 * counts what does not fit. The counts then give each task its place in the output. In the second pass a task
 * copies its buffer there, or joins its lines again if the buffer was too small. */
#include "index/join.h"

#include <stdatomic.h>

#include "platform/threads.h"
#include "search/tuning.h"

enum {
    /* A set of this size takes 4 KiB of the stack, and serves queries that match up to 256 lines. */
    SMALL_SET = 512,
    /* A line whose set overflows is joined again with one this many times larger. So the attempts that are
     * thrown away cost less than the one that succeeds. */
    SET_GROWTH = 8,
    /* Each thread has several tasks, so that they finish together although lines differ in their work. */
    TASKS_A_THREAD = 16,
    /* The buffers together hold this many times the caller's capacity, since some tasks find more than
     * their share. They never take more than 64 MiB. */
    BUFFER_SURPLUS = 3,
    MAX_BUFFERED = 1 << 22
};

/* What one thread needs in order to join lines. */
typedef struct joiner {
    const query_lines *lines;
    join_line_kernel *join_line;
    line_set seen;
    line_entry *large; /* Room for a set of every line in the index, or NULL until that is needed. */
    line_entry small[SMALL_SET];
} joiner;

static bool wants_distinct(const query_lines *lines) {
    return lines->search.flags & SEGDIST_SEARCH_DISTINCT_LINES;
}

/* An index has no more lines than segments. */
static uint64_t large_set_size(const query_lines *lines) { return 2 * (uint64_t)lines->index->count; }

static uint64_t large_set_bytes(const query_lines *lines) {
    return wants_distinct(lines) ? large_set_size(lines) * sizeof(line_entry) : 0;
}

static void start_joiner(joiner *j, const query_lines *lines, join_line_kernel *join_line,
                         line_entry *large) {
    j->lines = lines;
    j->join_line = join_line;
    j->seen = empty_line_set(j->small, wants_distinct(lines) ? SMALL_SET : 0);
    j->large = large;
}

/* Only the part of the large set that is used is ever written, so the cost follows the size of the answer. */
static bool grow_set(joiner *j) {
    if (!j->large)
        j->large = segdist__allocate(&j->lines->index->options, large_set_bytes(j->lines), CACHE_LINE);
    if (!j->large)
        return false;
    const uint64_t wanted = (uint64_t)j->seen.size * SET_GROWTH;
    const uint64_t most = large_set_size(j->lines);
    j->seen = empty_line_set(j->large, (size_t)(wanted < most ? wanted : most));
    return true;
}

/* Joins the lines from `first` to before `end`. Returns false if memory is refused. */
static bool join_lines(joiner *j, size_t first, size_t end, match_list *found) {
    const line_set *seen = wants_distinct(j->lines) ? &j->seen : NULL;
    for (size_t line = first; line < end; line++) {
        if (first_vertex(j->lines, line) == first_vertex(j->lines, line + 1))
            continue;
        const size_t count = found->count;
        while (!j->join_line(j->lines, line, seen, found)) {
            found->count = count;
            if (!grow_set(j))
                return false;
        }
    }
    return true;
}

OUT_OF_LINE bool join_alone(const query_lines *lines, join_line_kernel *join_line, match_list *found) {
    joiner j;
    start_joiner(&j, lines, join_line, NULL);
    const bool is_done = join_lines(&j, 0, lines->count, found);
    segdist__release(&lines->index->options, j.large, large_set_bytes(lines), CACHE_LINE);
    return is_done;
}

typedef struct join_task {
    match_list buffer;
    match_list output; /* The task's part of the caller's list. The second pass fills it. */
} join_task;

typedef struct shared_join {
    const query_lines *lines;
    join_line_kernel *join_line;
    join_task *tasks;
    size_t task_count;
    char *large_sets; /* There is one for each thread. */
    bool is_first_pass;
    atomic_size_t next_task;
} shared_join;

static size_t first_line_of(const shared_join *job, size_t task) {
    return (size_t)((uint64_t)job->lines->count * task / job->task_count);
}

/* One thread's part of a pass. It takes tasks itself, so that it can keep one set for all of them. */
static void run_pass(void *context, size_t thread) {
    shared_join *job = context;
    joiner j;
    start_joiner(&j, job->lines, job->join_line,
                 (void *)(job->large_sets + thread * (size_t)large_set_bytes(job->lines)));
    for (size_t i;
         (i = atomic_fetch_add_explicit(&job->next_task, 1, memory_order_relaxed)) < job->task_count;) {
        join_task *task = &job->tasks[i];
        if (job->is_first_pass || task->output.capacity > task->buffer.capacity)
            join_lines(&j, first_line_of(job, i), first_line_of(job, i + 1),
                       job->is_first_pass ? &task->buffer : &task->output);
        else if (task->output.capacity > 0)
            memcpy(task->output.matches, task->buffer.matches, task->output.capacity * sizeof(segdist_match));
    }
}

static void share_output(const shared_join *job, match_list *found) {
    for (join_task *task = job->tasks; task < job->tasks + job->task_count; task++) {
        task->output = (match_list){NULL, 0, 0};
        if (found->count < found->capacity) {
            const size_t room = found->capacity - found->count;
            task->output.matches = found->matches + found->count;
            task->output.capacity = task->buffer.count < room ? task->buffer.count : room;
        }
        found->count += task->buffer.count;
    }
}

/* Returns false, with nothing done, if memory is refused. */
OUT_OF_LINE bool join_together(const query_lines *lines, join_line_kernel *join_line, uint32_t threads,
                               match_list *found) {
    const segdist_options *options = &lines->index->options;
    const size_t task_count = (size_t)threads * TASKS_A_THREAD;
    const size_t buffered =
        found->capacity < MAX_BUFFERED / BUFFER_SURPLUS ? found->capacity * BUFFER_SURPLUS : MAX_BUFFERED;
    const size_t buffer_size = buffered / task_count;
    const uint64_t size = (uint64_t)task_count * (sizeof(join_task) + buffer_size * sizeof(segdist_match)) +
                          threads * large_set_bytes(lines);
    join_task *tasks = segdist__allocate(options, size, CACHE_LINE);
    if (!tasks)
        return false;
    segdist_match *buffers = (void *)(tasks + task_count);
    for (size_t i = 0; i < task_count; i++)
        tasks[i].buffer = (match_list){buffers + i * buffer_size, buffer_size, 0};
    shared_join job = {lines, join_line, tasks, task_count, (void *)(buffers + task_count * buffer_size),
                       true,  0};
    segdist__parallel_for(threads, threads, run_pass, &job);
    share_output(&job, found);
    job.is_first_pass = false;
    atomic_store_explicit(&job.next_task, 0, memory_order_relaxed);
    segdist__parallel_for(threads, threads, run_pass, &job);
    segdist__release(options, tasks, size, CACHE_LINE);
    return true;
}

bool segdist__join(const query_lines *lines, join_line_kernel *join_line, match_list *found) {
    const size_t repaid = vertex_count_of(lines) / SEARCHES_A_THREAD;
    const size_t useful = repaid < lines->count ? repaid : lines->count;
    const uint32_t allowed = lines->index->options.threads;
    const uint32_t threads = useful < allowed ? (uint32_t)useful : allowed;
    return (threads > 1 && join_together(lines, join_line, threads, found)) ||
           join_alone(lines, join_line, found);
}
