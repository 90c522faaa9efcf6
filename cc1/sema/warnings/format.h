// What the checks of format strings share. format.c finds the string and hands it to the reader for
// its style; format_arguments.c matches what a conversion wants with what the call gives.
#pragma once

#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

typedef enum Numbering { NUMBERING_UNKNOWN, IN_ORDER, BY_NUMBER } Numbering;

typedef struct FormatChecker {
    FormatStyle style;
    const Expr *format;
    const char *start, *at; // of the conversion that is being read, and how far it has been read
    Expr *const *arguments; // those after the format; NULL if they come in a va_list
    uint32_t count, first;  // how many there are, and the position of the first in the call
    uint32_t taken;         // the furthest that has been matched, from 1
    Numbering numbering;
    uint64_t numbers_used; // a bit for each, as far as they go
    bool has_failed;       // so the rest cannot be checked
} FormatChecker;

static inline bool accept_character(FormatChecker *checker, char c) {
    bool is_there = *checker->at == c;
    checker->at += is_there;
    return is_there;
}

static inline bool is_one_of(char c, const char *characters) {
    return c && strchr(characters, c);
}

static inline bool skip_digits(FormatChecker *checker) {
    size_t count = strspn(checker->at, "0123456789");
    checker->at += count;
    return count;
}

// Warns that the conversion read so far has this problem: "'%#d' has ...".
COLD PRINTF_LIKE(2) void report_conversion(const FormatChecker *checker, const char *problem, ...);
COLD void reject_conversion(FormatChecker *checker);

// format_conversions.c: each starts just after a %.
void check_print_conversion(FormatChecker *checker);
void check_scan_conversion(FormatChecker *checker);
void check_time_conversion(FormatChecker *checker);
void check_money_conversion(FormatChecker *checker);

// format_arguments.c

// Reads the 2$ of %2$d. 0 if there is none.
uint32_t read_argument_number(FormatChecker *checker);
void match_argument(FormatChecker *checker, uint32_t number, Type *wanted, bool is_written);
