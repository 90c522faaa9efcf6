#include "cc1/instrument/unset.h"

#include "cc1/ir/edit.h"
#include "lib/base/buffer.h"
#include "lib/base/map.h"

// ---- Checks

static const Instruction *source_of(const IrFunction *function, Value value) {
    const Instruction *source = ir_at(function, value);
    while (source->opcode == IR_REINTERPRET || source->opcode == IR_COPY)
        source = ir_at(function, operand_of(source));
    return source;
}

// Lowering names the value rather than its address, which would keep a variable in memory.
static void finish_check(IrFunction *function, Value value) {
    const Instruction *check = ir_at(function, value);
    UnsetSiteKind kind = site_at(check->site)->kind;
    const Instruction *source = source_of(function, ir_operands(check)[1]);
    Value address = source->opcode == IR_LOAD ? address_of(source) : 0;
    bool is_needless = kind == UNSET_BYTES || kind == UNSET_MEMBER
                           ? !address
                           : (kind == UNSET_VALUE || kind == UNSET_RECEIVED) &&
                                 ir_has(source, OP_BASIC | OP_CHECKS);
    if (is_needless) {
        ir_delete(function, value);
        return;
    }
    // A variable that no pointer reaches is known by its site.
    const Instruction *start = ir_at(function, address);
    if (!address || (start->opcode == IR_SLOT && kind != UNSET_BYTES && kind != UNSET_MEMBER))
        address = ir_constant(function, IR_I32, 0);
    ir_operands(ir_at(function, value))[1] = address;
}

void finish_unset_checks(IrFunction *function) {
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *check = ir_at(function, value);
            if (check->opcode == IR_CHECK && site_at(check->site)->check == CHECK_MEMORY)
                finish_check(function, value);
        }
    }
}

// ---- Which functions are checked

static Buffer checked_names, borrowers_names;

static void add_name(Buffer *list, const char *name) {
    put_string(list, name);
    put_char(list, ' ');
}

void note_checked_function(const char *name) {
    add_name(&checked_names, name);
}

void note_lent_to(const char *name) {
    static Map known;
    void **entry = map_slot(&known, text_of(name));
    if (!*entry)
        add_name(&borrowers_names, name);
    *entry = &known;
}

void build_function_lists(IrBuilder *builder) {
    put_char(&checked_names, '\0');
    put_char(&borrowers_names, '\0');
    SiteId lists =
        new_site((Site){CHECK_MEMORY, .name = checked_names.bytes, .type = borrowers_names.bytes});
    BUILD_RUNTIME_CALL(builder, "__mini_list_functions", IR_VOID,
                       build_site_address(builder, lists));
}
