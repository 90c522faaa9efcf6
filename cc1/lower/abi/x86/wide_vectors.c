// Where the processor has AVX, the psABI passes a vector of 32 bytes in one register, and with
// AVX-512 one of 64; without, they go in memory. The compiler knows only the second way. So under
// -march=haswell or target("avx") it refuses to pass one to or from code that it may not have made.
#include "cc1/lower/abi/x86/conventions.h"
#include "cc1/sema/messages/report.h"
#include "lib/target/x86/processor.h"

enum { AVX_SIZE = 32, AVX512_SIZE = 64 };

// A struct, union or array travels as the vector does if one fills it.
static bool is_filled_by_vector(const Type *type, unsigned depth) {
    uint64_t size = type->size;
    while (is_array(type))
        type = type->base;
    if (type->size != size || !is_record(type) || depth > DEEPEST_TYPE)
        return type->size == size && is_vector(type);
    for (const Member *member = type->tag->members; member; member = member->next)
        if (member->type->size == size && is_filled_by_vector(member->type, depth + 1))
            return true;
    return false;
}

// True if it was refused.
static bool refuse(const Type *type, FeatureSet features, Location location) {
    bool has_register = (type->size == AVX_SIZE && features_have(features, FEATURE_AVX)) ||
                        (type->size == AVX512_SIZE && features_have(features, FEATURE_AVX512F));
    if (!has_register || !is_filled_by_vector(type, 0))
        return false;
    error_at(location,
             "passing or returning %s is not supported where -march or 'target' gives AVX, which "
             "puts a %lu-byte vector in a register; use a pointer, or a static function",
             quote_type(type), type->size);
    return true;
}

static void check_signature(const Type *signature, FeatureSet features, Location location) {
    if (!features_have(features, FEATURE_AVX) || refuse(signature->base, features, location))
        return;
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        if (refuse(signature->parameters[i], features, location))
            return;
}

// Arguments for `...` go in memory in either case.
void check_wide_vectors_in_call(const Expr *call, const Symbol *callee, const Settings *caller) {
    FeatureSet features = caller->features.chosen;
    if (callee)
        features = features_union(features, settings_of(callee)->features.chosen);
    if (!features_have(features, FEATURE_AVX) ||
        (callee && callee->linkage == LINKAGE_INTERNAL && !callee->details->target))
        return;
    const Type *signature = call->callee->type->base;
    check_signature(signature, features, call->range.start);
    for (uint32_t i = 0; !signature->has_prototype && i < call->argument_count; i++)
        refuse(call->arguments[i]->type, features, call->arguments[i]->range.start);
}

void check_wide_vectors_of(const Symbol *function, Location location) {
    check_signature(function->type, settings_of(function)->features.chosen, location);
}
