// A whole function: its section and symbol, its blocks, and its jump tables.
#include "cc1/ir/report.h"
#include "cc1/print/print.h"

enum { TO_BE_NUMBERED = UINT32_MAX, FUNCTION_ALIGNMENT = 8, FAST_FUNCTION_ALIGNMENT = 16 };

static void mark_target(MachineBlock **target, void *unused) {
    (void)unused;
    (*target)->number = TO_BE_NUMBERED;
}

// Only blocks that are jumped to get a label, and the labels count up through the file.
static void number_blocks(Printer *printer, MachineFunction *function) {
    for (MachineBlock *block = function->first_block; block; block = block->next)
        machine_visit_targets(block, mark_target, NULL);
    for (MachineBlock *block = function->first_block; block; block = block->next)
        if (block->number)
            block->number = ++printer->last_label;
}

static void print_alignment(Printer *printer, unsigned power) {
    put_string(printer->out, "\t.p2align ");
    put_unsigned(printer->out, power);
    put_char(printer->out, '\n');
}

// Code that runs shares its pages with other such code.
static const char *code_section_of(const IrFunction *function) {
    if (function->profile.is_hot)
        return ".text.hot";
    return function->profile.hot_count && !function->profile.calls ? ".text.unlikely" : ".text";
}

// -fpatchable-function-entry leaves room for a tracer's call, and lists where the room starts. The
// list's section goes wherever the function's does.
static void print_patch_room(Printer *printer, const IrFunction *function, unsigned count,
                             bool is_start) {
    if (is_start) {
        unsigned label = ++printer->last_label;
        put_string(printer->out, "\t.pushsection\t__patchable_function_entries,\"awo\",@progbits,");
        print_symbol(printer, function->symbol);
        put_char(printer->out, '\n');
        align_data(printer, target_pointer_size(options.target));
        put_format(printer->out, "%s.L%u\n\t.popsection\n.L%u:\n", pointer_directive(), label,
                   label);
    }
    while (count--)
        put_string(printer->out, "\tnop\n");
}

static void print_heading(Printer *printer, const MachineFunction *machine) {
    const IrFunction *function = machine->ir;
    IrSymbol *symbol = function->symbol;
    const char *family = code_section_of(function);
    const char *flags = symbol->is_retained ? "\"axR\",@progbits" : "\"ax\",@progbits";
    if (symbol->section)
        switch_section(printer, symbol->section, NULL, flags);
    else if (options.function_sections || symbol->is_retained)
        switch_section(printer, family, symbol->name, flags);
    else
        switch_section(printer, family, NULL, string_equal(family, ".text") ? NULL : flags);
    unsigned alignment = MAX(symbol->alignment, function->settings->function_alignment);
    alignment = MAX(alignment, machine->code_alignment);
    if (level_of(function) == OPTIMIZE_SPEED && !(symbol->effects & EFFECT_COLD) &&
        !backend.packs_code)
        alignment = MAX(alignment, is_allowed(function, MAY_GROW_CODE) ? FAST_FUNCTION_ALIGNMENT
                                                                       : FUNCTION_ALIGNMENT);
    if (alignment > 1)
        print_alignment(printer, __builtin_ctz(alignment));
    print_symbol_properties(printer, symbol);
    print_symbol_directive(printer, ".type", symbol, ", @function\n");
    if (function->settings->patch_lead)
        print_patch_room(printer, function, function->settings->patch_lead, true);
    print_symbol(printer, symbol);
    put_string(printer->out, ":\n");
}

static void put_comment_text(Buffer *out, Text text) {
    for (size_t i = 0; i < text.length; i++)
        put_char(out, (unsigned char)text.bytes[i] < ' ' ? ' ' : text.bytes[i]);
}

static void print_source_line(Printer *printer, const IrFunction *function, uint32_t position) {
    uint32_t location = function->positions.items[position].location;
    SourceLine line = origin_line(ir_origins, location);
    if (line.file == printer->shown_file && line.line == printer->shown_line)
        return;
    printer->shown_file = line.file;
    printer->shown_line = line.line;
    put_string(printer->out, "## ");
    put_comment_text(printer->out, text_of(line.file));
    put_format(printer->out, ":%u: ", line.line);
    put_comment_text(printer->out, origin_place(ir_origins, location, location).source);
    put_char(printer->out, '\n');
}

static void print_block_heading(Printer *printer, const MachineBlock *block) {
    if (block->alignment)
        print_alignment(printer, block->alignment);
    if (block->label) {
        print_symbol(printer, block->label);
        put_string(printer->out, ":\n");
        if (options.mark_branch_targets)
            put_string(printer->out, backend.syntax->branch_target_mark);
    }
    if (block->number) {
        print_block_label(printer, block);
        put_string(printer->out, ":\n");
    }
}

static void print_directive(Printer *printer, const MachineInstruction *directive) {
    static const char *const names[] = {
        [MACHINE_CFI_DEF_CFA] = "\t.cfi_def_cfa",
        [MACHINE_CFI_DEF_CFA_OFFSET] = "\t.cfi_def_cfa_offset",
        [MACHINE_CFI_DEF_CFA_REGISTER] = "\t.cfi_def_cfa_register",
        [MACHINE_CFI_OFFSET] = "\t.cfi_offset",
        [MACHINE_CFI_RESTORE] = "\t.cfi_restore",
        [MACHINE_CFI_REMEMBER_STATE] = "\t.cfi_remember_state",
        [MACHINE_CFI_RESTORE_STATE] = "\t.cfi_restore_state",
        [MACHINE_CFI_TOGGLE_SIGNATURE] = "\t.cfi_negate_ra_state",
    };
    put_string(printer->out, names[directive->opcode]);
    for (unsigned i = 0; i < directive->operand_count; i++) {
        if (i)
            put_char(printer->out, ',');
        put_char(printer->out, ' ');
        put_signed(printer->out, directive->operands[i].integer);
    }
    put_char(printer->out, '\n');
}

static void print_instruction(Printer *printer, const IrFunction *function,
                              const MachineInstruction *instruction) {
    if (machine_has(instruction, IS_DIRECTIVE))
        print_directive(printer, instruction);
    else if (instruction->opcode == MACHINE_ASM)
        print_asm_statement(printer, function, instruction);
    else if (machine_has(instruction, MAY_FAIL) && backend.risc)
        print_risc_check(printer, function, instruction);
    else if (instruction->opcode != MACHINE_UNREACHABLE)
        backend.syntax->print_instruction(printer, function, instruction);
}

static void print_patchable_entry(Printer *printer, MachineFunction *function) {
    const Settings *settings = function->ir->settings;
    MachineInstruction *first = function->first_block->first;
    if (first && machine_has(first, MARKS_ENTRY)) {
        print_instruction(printer, function->ir, first);
        machine_remove(function->first_block, first);
    }
    print_patch_room(printer, function->ir, settings->patch_size - settings->patch_lead,
                     !settings->patch_lead);
}

static void print_blocks(Printer *printer, const MachineFunction *function) {
    const IrFunction *ir = function->ir;
    uint32_t position = 0;
    for (const MachineBlock *block = function->first_block; block; block = block->next) {
        print_block_heading(printer, block);
        if (printer->debug)
            debug_block(printer->debug, block);
        for (const MachineInstruction *at = block->first; at; at = at->next) {
            if (options.verbose_assembly && at->position && at->position != position)
                print_source_line(printer, ir, position = at->position);
            if (printer->debug)
                debug_before(printer->debug, at);
            print_instruction(printer, ir, at);
            if (printer->debug)
                debug_after(printer->debug, at);
        }
    }
}

// A function that ends in a call which never returns, or has no code at all, must not share that
// address with the next one.
static void mark_dead_end(const MachineFunction *function) {
    const MachineBlock *block = function->first_block;
    while (block->next)
        block = block->next;
    if (block->last && block->last->opcode == MACHINE_UNREACHABLE &&
        !(block->last->previous && machine_has(block->last->previous, CALLS)))
        block->last->opcode = MACHINE_TRAP;
}

static void print_jump_table(Printer *printer, const IrSymbol *function, const JumpTable *table) {
    if (options.function_sections)
        switch_section(printer, ".rodata", function->name, "\"a\",@progbits");
    else
        switch_section(printer, ".rodata", NULL, NULL);
    unsigned size = table->holds_addresses || table->has_long_distances
                        ? target_pointer_size(options.target)
                        : 4;
    align_data(printer, size);
    print_symbol(printer, table->label);
    put_string(printer->out, ":\n");
    for (uint32_t i = 0; i < table->count; i++) {
        put_string(printer->out, backend.syntax->integer_directives[size]);
        print_block_label(printer, table->targets[i]);
        if (!table->holds_addresses) {
            put_char(printer->out, '-');
            print_symbol(printer, table->label);
        }
        put_char(printer->out, '\n');
    }
}

static void change_settings(Printer *printer, const Settings *from, const Settings *to) {
    if (backend.syntax->change_settings && from != to)
        backend.syntax->change_settings(printer, from, to);
}

void print_function(Printer *printer, MachineFunction *function) {
    IrSymbol *symbol = function->ir->symbol;
    bool describes_frame = options.unwind_tables || printer->debug;
    DebugWriter *debug = printer->debug;
    if (!function->ir->description) // the compiler made it up
        printer->debug = NULL;
    symbol->is_written = true;
    number_blocks(printer, function);
    mark_dead_end(function);

    bool switched = leave_dialect_for(printer, symbol);
    print_heading(printer, function);
    resume_dialect(printer, switched);
    if (printer->debug)
        debug_begin_function(printer->debug, function);
    if (describes_frame)
        put_string(printer->out, "\t.cfi_startproc\n");
    if (function->has_landings)
        print_landing_directives(printer);
    change_settings(printer, &options.file_settings, function->ir->settings);
    if (function->ir->settings->patch_size)
        print_patchable_entry(printer, function);
    print_blocks(printer, function);
    if (printer->rare_code.length)
        put_text(printer->out, (Text){printer->rare_code.bytes, printer->rare_code.length});
    printer->rare_code.length = 0;
    change_settings(printer, function->ir->settings, &options.file_settings);
    if (describes_frame)
        put_string(printer->out, "\t.cfi_endproc\n");
    if (printer->debug)
        debug_end_function(printer->debug);
    printer->debug = debug;
    switched = leave_dialect_for(printer, symbol);
    print_symbol_directive(printer, ".size", symbol, ", .-");
    print_symbol(printer, symbol);
    put_char(printer->out, '\n');
    resume_dialect(printer, switched);

    if (function->has_landings)
        print_landing_table(printer, function->ir);
    for (const MachineBlock *block = function->first_block; block; block = block->next) {
        const MachineInstruction *last = block->last;
        if (last && machine_has(last, HAS_TABLE) && last->table->label)
            print_jump_table(printer, symbol, last->table);
    }
}
