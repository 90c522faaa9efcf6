// Types across modules. Each symbol has one claim that is taken as the truth: that of its
// definition, or else the C library's prototype, or else the first in link order. Every other claim
// is compared with it. Nearly all have the very same signature, and are settled in parallel.
#include "ld/input/symbols.h"
#include "ld/messages/messages.h"
#include "ld/report.h"
#include "ld/types/types.h"

// Each takes several lines, and one stale header can cause hundreds.
enum { MOST_MISMATCHES = 5 };

// Returns whether there may be more.
static bool read_batch_of_claims(const Link *link, InputFile *file, RecordReader *reader) {
    TypeRecord records[BATCH_SIZE];
    Text names[BATCH_SIZE];
    Symbol *symbols[BATCH_SIZE];
    size_t count = 0;
    while (count < BATCH_SIZE && next_type_record(reader, &records[count])) {
        names[count] = records[count].name;
        count += !text_is(records[count].signature, "?") && records[count].role != ROLE_LIBRARY;
    }
    find_batch(&link->table, names, count, symbols);
    for (size_t i = 0; i < count; i++)
        if (symbols[i])
            VECTOR_PUSH(file->claims, (Claim){records[i], symbols[i], .file = file});
    return count == BATCH_SIZE;
}

static void read_claims(Link *link, InputFile *file) {
    RecordReader reader = {.rest = file->types};
    prefetch_bytes(file->types.bytes, file->types.length);
    while (read_batch_of_claims(link, file, &reader))
        continue;
    for (size_t i = 0; i < file->claims.count; i++) {
        Claim *claim = &file->claims.items[i];
        Symbol *symbol = claim->symbol;
        if (claim->record.role == ROLE_DEFINES && symbol->file == file && !global_of(symbol)->claim)
            global_of(symbol)->claim = claim;
    }
}

static Difference compare_claims(const Claim *claim, const Claim *truth) {
    Difference difference = compare_signatures(claim->record.signature, truth->record.signature);
    if (!difference.kind && truth->record.role == ROLE_DEFINES)
        difference = compare_constancy(claim->record.signature, truth->record.signature);
    if (difference.kind && truth->alternative && !compare_claims(claim, truth->alternative).kind)
        return (Difference){0};
    return difference;
}

static void settle_claims(Link *link, InputFile *file) {
    (void)link;
    for (size_t i = 0; i < file->claims.count; i++)
        __builtin_prefetch(&global_of(file->claims.items[i].symbol)->claim);
    for (size_t i = 0; i < file->claims.count; i++)
        __builtin_prefetch(global_of(file->claims.items[i].symbol)->claim);
    for (size_t i = 0; i < file->claims.count; i++) {
        Claim *claim = &file->claims.items[i];
        const Claim *truth = global_of(claim->symbol)->claim;
        claim->is_disputed = !truth || (truth != claim && compare_claims(claim, truth).kind);
    }
}

typedef struct Checker {
    const Link *link;
    bool has_read_glibc;
    Map reported; // by name and signature, so that a wrong header gives only one warning
} Checker;

// Two system headers may differ on purpose, under different feature macros.
static bool is_trusted(const Claim *claim) {
    return claim->record.role == ROLE_SYSTEM || claim->record.role == ROLE_LIBRARY;
}

static void judge(Checker *checker, const Claim *claim) {
    Symbol *symbol = claim->symbol;
    if (symbol->file == checker->link->internal) // such as `end`, which is only an address
        return;
    if (!checker->has_read_glibc && !is_trusted(claim) && is_from_glibc(symbol)) {
        checker->has_read_glibc = true;
        read_glibc_claims(checker->link);
    }
    if (!global_of(symbol)->claim)
        global_of(symbol)->claim = claim;
    const Claim *truth = global_of(symbol)->claim;
    if (is_trusted(claim) && is_trusted(truth))
        return;
    if (is_trusted(claim) && truth->record.role == ROLE_USES) { // blame the hand-written one
        global_of(symbol)->claim = claim;
        claim = truth;
        truth = global_of(symbol)->claim;
    }
    Difference difference = compare_claims(claim, truth);
    const TypeRecord *record = &claim->record;
    Text key = {record->name.bytes, record->details - record->name.bytes};
    if (!difference.kind || map_get(&checker->reported, key))
        return;
    if (checker->reported.count >= MOST_MISMATCHES || report_mismatch(claim, truth, difference))
        map_put(&checker->reported, key, checker);
}

void check_types(Link *link) {
    bool has_types = false;
    for (size_t i = 0; i < link->objects.count; i++)
        has_types |= link->objects.items[i]->types.length > 0;
    if (!has_types || link->options.no_check_types || is_relocatable(link))
        return;
    for_each_object(link, read_claims);
    for_each_object(link, settle_claims);
    Checker checker = {.link = link};
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputFile *file = link->objects.items[i];
        for (size_t j = 0; j < file->claims.count; j++)
            if (file->claims.items[j].is_disputed)
                judge(&checker, &file->claims.items[j]);
    }
    if (checker.reported.count > MOST_MISMATCHES)
        report_note("%zu more mismatched types are not shown",
                    checker.reported.count - MOST_MISMATCHES);
    finish_pass(link);
}
