#include "harness/report.h"

#include "harness/support.h"

#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = 160, MOST_COLUMNS = 16 };

typedef struct table {
    char title[TEXT_SIZE];
    char (*cells)[TEXT_SIZE];
    size_t cell_count, column_count;
    bool holds_figures[MOST_COLUMNS];
    bool measured;
} table;

static table results, targets;

static char *next_cell(table *to) {
    void *grown = realloc(to->cells, (to->cell_count + 1) * TEXT_SIZE);
    if (!grown) {
        fail("no memory for a table");
    }
    to->cells = grown;
    return to->cells[to->cell_count++];
}

static void add_columns(table *to, const char *names) {
    while (*names) {
        const size_t length = strcspn(names, "|");
        snprintf(next_cell(to), TEXT_SIZE, "%.*s", (int)length, names);
        to->column_count++;
        names += length + (names[length] == '|');
    }
}

static int decimals_for_three_digits(double value) {
    if (value == 0 || value >= 99.95) {
        return 0;
    }
    return 1 + (value < 9.995) + (value < 0.9995);
}

static char *add_figure(table *to, double value, const char *unit) {
    to->holds_figures[to->cell_count % to->column_count] = true;
    char *cell = next_cell(to);
    if (isnan(value)) {
        snprintf(cell, TEXT_SIZE, "-");
    } else {
        snprintf(cell, TEXT_SIZE, "%.*f%s", decimals_for_three_digits(value), value, unit);
    }
    return cell;
}

static int characters_in(const char *utf8) {
    int count = 0;
    for (; *utf8; utf8++) {
        count += ((unsigned char)*utf8 & 0xc0U) != 0x80U;
    }
    return count;
}

static void print_rule(const table *from, const int *widths) {
    for (size_t column = 0; column < from->column_count; column++) {
        putchar('|');
        for (int i = 0; i <= widths[column]; i++) {
            putchar('-');
        }
        putchar(from->holds_figures[column] ? ':' : '-');
    }
    puts("|");
}

static void print_row(const table *from, size_t first_cell, const int *widths) {
    for (size_t column = 0; column < from->column_count; column++) {
        const char *cell = from->cells[first_cell + column];
        const int padding = widths[column] - characters_in(cell);
        const int before = from->holds_figures[column] ? padding : 0;
        printf("| %*s%s%*s ", before, "", cell, padding - before, "");
    }
    puts("|");
}

static void print_and_clear(table *from, const char *note) {
    if (from->measured) {
        int widths[MOST_COLUMNS] = {0};
        for (size_t i = 0; i < from->cell_count; i++) {
            int *width = &widths[i % from->column_count];
            const int needed = characters_in(from->cells[i]);
            *width = needed > *width ? needed : *width;
        }
        printf("### %s (%s)\n\n", from->title, segdist_isa());
        print_row(from, 0, widths);
        print_rule(from, widths);
        for (size_t i = from->column_count; i < from->cell_count; i += from->column_count) {
            print_row(from, i, widths);
        }
        printf("\n%s%s", note, *note ? "\n\n" : "");
        fflush(stdout);
    }
    free(from->cells);
    *from = (table){0};
}

void table_begin(const char *title_format, ...) {
    va_list arguments;
    va_start(arguments, title_format);
    vsnprintf(results.title, TEXT_SIZE, title_format, arguments);
    va_end(arguments);
}

void table_columns(const char *names) { add_columns(&results, names); }

void table_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next_cell(&results), TEXT_SIZE, format, arguments);
    va_end(arguments);
}

void table_figure(double value, const char *unit) {
    results.measured |= !isnan(value);
    add_figure(&results, value, unit);
}

void table_time(double time, double baseline_time) {
    const double speed = baseline_time / time;
    char ratio[TEXT_SIZE / 2] = "";
    if (!isnan(speed)) {
        snprintf(ratio, sizeof ratio, " (%.*f×)", speed < 9.995 ? 2 : 1, speed);
    }
    table_figure(time, ratio);
}

void table_end(const char *note) { print_and_clear(&results, note); }

static void add_target(double measured, const char *relation, double bound, bool met, const char *unit,
                       const char *work_format, va_list arguments) {
    if (isnan(measured)) {
        return;
    }
    if (!targets.measured) {
        targets = (table){.title = "Targets", .measured = true};
        add_columns(&targets, "Work|Measured|Target|Verdict");
    }
    vsnprintf(next_cell(&targets), TEXT_SIZE, work_format, arguments);
    add_figure(&targets, measured, unit);
    snprintf(next_cell(&targets), TEXT_SIZE, "%s %.3g%s", relation, bound, unit);
    snprintf(next_cell(&targets), TEXT_SIZE, "%s", met ? "met" : "MISSED");
}

void target_at_least(double measured, double bound, const char *unit, const char *work_format, ...) {
    va_list arguments;
    va_start(arguments, work_format);
    add_target(measured, "≥", bound, measured >= bound, unit, work_format, arguments);
    va_end(arguments);
}

void target_at_most(double measured, double bound, const char *unit, const char *work_format, ...) {
    va_list arguments;
    va_start(arguments, work_format);
    add_target(measured, "≤", bound, measured <= bound, unit, work_format, arguments);
    va_end(arguments);
}

void targets_print(void) { print_and_clear(&targets, ""); }

void summary_add(ratio_summary *summary, double ratio) {
    if (!isnan(ratio)) {
        summary->least = fmin(summary_least(summary), ratio);
        summary->log_sum += log(ratio);
        summary->count++;
    }
}

double summary_mean(const ratio_summary *summary) {
    return summary->count ? exp(summary->log_sum / (double)summary->count) : NAN;
}

double summary_least(const ratio_summary *summary) { return summary->count ? summary->least : NAN; }
