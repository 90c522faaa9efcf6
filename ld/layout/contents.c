// Running a script's statements, and giving the members of an output section their offsets.
#include "ld/layout/walk.h"

#include <inttypes.h>

#define ADDRESS_SPACE ((uint64_t)1 << 47)

// ---- Statements

static void assign_symbol(Layout *layout, Statement *statement, Value value) {
    Symbol *symbol = statement->symbol;
    update(layout, &statement->value, value.number);
    symbol->section = value.section ? &value.section->start : NULL;
    symbol->value = value.number - (value.section ? value.section->address : 0);
    symbol->counts_from_zero = value.kind != VALUE_RELATIVE;
    symbol->is_unassigned = false;
    if (statement->expression->operation == OP_SYMBOL) // another name for the same thing
        symbol->type = statement->expression->symbol->type;
}

static void move_dot(Layout *layout, const Statement *statement, uint64_t address) {
    Evaluation *evaluation = &layout->evaluation;
    if (!evaluation->is_inside || address >= evaluation->dot)
        evaluation->dot = address;
    else if (evaluation->is_final)
        diag_report(SEVERITY_ERROR, &statement->expression->place,
                    "this would move the location counter backwards in %s, "
                    "from %#" PRIx64 " to %#" PRIx64,
                    evaluation->dot_section->name, evaluation->dot, address);
}

// Within a section, a plain number is an offset from the section's start.
static void run_assignment(Layout *layout, Statement *statement) {
    Value value = evaluate(&layout->evaluation, statement->expression);
    OutputSection *section = layout->evaluation.dot_section;
    if (layout->evaluation.is_inside && value.kind == VALUE_NUMBER)
        value = (Value){VALUE_RELATIVE, section->address + value.number, section};
    if (statement->symbol)
        assign_symbol(layout, statement, value);
    else
        move_dot(layout, statement, value.number);
}

static void run_statement(Layout *layout, Statement *statement) {
    if (statement->is_idle)
        return;
    if (statement->kind == STATEMENT_ASSIGN) {
        run_assignment(layout, statement);
        return;
    }
    Evaluation evaluation = layout->evaluation;
    evaluation.is_inside &= statement->kind == STATEMENT_CHECK; // data holds whole addresses
    statement->value = evaluate(&evaluation, statement->expression).number;
    if (statement->kind == STATEMENT_DATA)
        layout->evaluation.dot += statement->width;
}

void run_statements(Layout *layout, const Statements *statements) {
    for (size_t i = 0; i < statements->count; i++) {
        run_statement(layout, statements->items[i]);
        layout->anywhere.next = layout->evaluation.dot;
    }
}

// ---- Inside a section

uint64_t alignment_of(Layout *layout, const Expression *expression) {
    uint64_t alignment = expression ? number_of(layout, expression) : 0;
    if (!alignment || is_power_of_two(alignment))
        return alignment;
    if (layout->evaluation.is_final)
        diag_report(SEVERITY_ERROR, &expression->place, "an alignment must be a power of two");
    return 0;
}

static void lay_out_members(Layout *layout, OutputSection *output, size_t first, size_t end) {
    uint64_t forced = output->script ? alignment_of(layout, output->script->member_alignment) : 0;
    uint64_t at = layout->evaluation.dot;
    for (size_t i = first; i < end; i++) {
        prefetch_member(output, i + LOOK_AHEAD);
        InputSection *member = output->members.items[i];
        bool is_unused = !member->size && member->file == layout->link->internal;
        uint64_t start = is_unused ? at : align_up(at, forced ? forced : member->alignment);
        member->padding = start - at;
        member->offset = start - output->address;
        at = start + member->size;
        if (member->offset > ADDRESS_SPACE)
            fatal("%s is larger than the address space", output->name);
    }
    layout->evaluation.dot = at;
}

void lay_out_contents(Layout *layout, OutputSection *output) {
    Evaluation *evaluation = &layout->evaluation;
    evaluation->dot = output->address;
    evaluation->dot_section = output;
    evaluation->is_inside = true;
    size_t next = 0;
    for (size_t i = 0; output->script && i < output->script->body.count; i++) {
        Statement *statement = output->script->body.items[i];
        statement->start = evaluation->dot - output->address;
        if (statement->rule) {
            lay_out_members(layout, output, next, next + statement->rule->members.count);
            next += statement->rule->members.count;
        } else {
            run_statement(layout, statement);
        }
        statement->end = evaluation->dot - output->address;
    }
    lay_out_members(layout, output, next, output->members.count);
    evaluation->is_inside = false;
    update(layout, &output->size, evaluation->dot - output->address);
}
