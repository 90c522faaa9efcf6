#include "cc1/lower/describe.h"

DebugVariables described_globals;
DebugTypes described_types;
static Arena descriptions;

DebugFunction *describe_function(const Symbol *function) {
    DebugFunction *description = ARENA_NEW(&descriptions, DebugFunction);
    description->symbol = function;
    return description;
}

DebugVariable *described_length(const Type *array) {
    return array->canonical->lowered;
}

static void describe_lengths(const Type *type) {
    for (; type && type->is_variably_modified && !is_function(type); type = type->base) {
        if (type->has_variable_length && type->length_variable && !described_length(type)) {
            DebugVariable *length = describe_local(type->length_variable, NULL);
            length->is_length = true;
            type->canonical->lowered = length;
        }
    }
}

DebugVariable *describe_local(Symbol *variable, const IrSymbol *storage) {
    if (variable->debug)
        return variable->debug;
    DebugVariable *description = variable->debug = ARENA_NEW(&descriptions, DebugVariable);
    *description = (DebugVariable){.name = variable->name ? name_text(variable->name) : NULL,
                                   .type = variable->type,
                                   .storage = storage,
                                   .location = variable->location,
                                   .is_parameter = variable->is_parameter,
                                   .is_external = variable->linkage == LINKAGE_EXTERNAL};
    describe_lengths(variable->type);
    return description;
}

void describe_global(Symbol *variable, const IrSymbol *storage) {
    if (variable->debug)
        return;
    DebugVariable *description = describe_local(variable, storage);
    VECTOR_PUSH(described_globals, description);
}

void describe_type(Type *type) {
    VECTOR_PUSH(described_types, type);
}
