// Warnings about initialisers: braces and members that are left out, and parts that are given
// twice. {0} is the customary way to clear anything, so it draws none of them.
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

static bool is_just_zero(const InitializerBuilder *builder, const InitializerLevel *level) {
    uint64_t count = builder->value_count - level->first_value;
    return !count || (count == 1 && builder->latest_is_zero);
}

static void check_missing_members(const InitializerBuilder *builder,
                                  const InitializerLevel *level) {
    const Member *member = level->member;
    if (level->kind != LEVEL_RECORD || level->type->kind != TYPE_STRUCT || !member ||
        !member->name || !member->type->size)
        return;
    for (const InitializerLevel *outer = builder->levels.items; outer <= level; outer++)
        if (outer->is_designated)
            return;
    if (warning_at(WARNING_MISSING_FIELD_INITIALIZERS, builder->location,
                   "the member '%s' of %s is given no value, so it is zero",
                   name_text(member->name), quote_type(level->type)))
        note_at(member->location, "'%s' is declared here", name_text(member->name));
}

void check_closed_levels(InitializerBuilder *builder) {
    const InitializerLevel *innermost = &VECTOR_LAST(builder->levels), *braced = innermost;
    while (!braced->is_braced)
        braced--;
    if (is_just_zero(builder, braced))
        return;
    if (warning_is_enabled(WARNING_MISSING_FIELD_INITIALIZERS))
        check_missing_members(builder, innermost);
    if (braced->first_elision && !builder->has_reported_braces) {
        builder->has_reported_braces = true;
        warning_at(WARNING_MISSING_BRACES, braced->first_elision,
                   "this starts an inner struct or array; put braces around its values");
    }
}

// Parts that are given in order make one span, so a long table costs nothing.
void note_initialized(InitializerBuilder *builder, InitializedSpan span) {
    InitializedSpan *last = builder->spans.count ? &VECTOR_LAST(builder->spans) : NULL;
    builder->is_out_of_order |= last && span.start < last->end;
    if (last && span.start == last->end && !builder->is_out_of_order && !span.has_effects &&
        !last->has_effects)
        last->end = span.end;
    else
        VECTOR_PUSH(builder->spans, span);
}

static int compare_spans(const void *first, const void *second) {
    const InitializedSpan *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->location > b->location) - (a->location < b->location);
}

void check_overrides(InitializerBuilder *builder) {
    VECTOR_SORT(builder->spans, compare_spans);
    const InitializedSpan *furthest = builder->spans.items;
    for (size_t i = 1; i < builder->spans.count; i++) {
        const InitializedSpan *span = &builder->spans.items[i];
        if (span->start < furthest->end) {
            const InitializedSpan *lost = span->location < furthest->location ? span : furthest;
            Location later = MAX(span->location, furthest->location);
            if (lost->has_effects)
                warning_at(WARNING_OVERRIDE_INIT_SIDE_EFFECTS, later,
                           "this replaces an earlier value, whose side effect may then not happen");
            else
                warning_at(WARNING_OVERRIDE_INIT, later,
                           "this part has already been given a value");
        }
        if (span->end >= furthest->end)
            furthest = span;
    }
}
