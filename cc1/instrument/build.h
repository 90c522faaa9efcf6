// Building the IR of checks, in lowering or after the optimiser.
#pragma once

#include "cc1/instrument/sites.h"
#include "cc1/ir/build.h"

// Whether the function is to have any of these checks.
static inline bool wants_checks(const IrFunction *function, CheckSet checks) {
    return UNLIKELY(function->settings->checks & checks);
}

// The address of the site's record, or null for site 0.
Value build_site_address(IrBuilder *builder, SiteId site);

// An ordinary call of the runtime library, whose arguments are scalars.
Value build_runtime_call(IrBuilder *builder, const char *name, IrType result,
                         const Value *arguments, uint32_t count);
#define BUILD_RUNTIME_CALL(builder, name, result, ...)                                             \
    build_runtime_call(builder, name, result, (const Value[]){__VA_ARGS__},                        \
                       sizeof((const Value[]){__VA_ARGS__}) / sizeof(Value))

// If the I32 `has_failed` is not zero, the program calls
//
//     void handler(const CheckSite *site, uint64_t first, uint64_t second);
//
// and goes on if that returns. The two values are integers, F32 or F64, or 0 for none. The handler
// gets their bits, of which those above the value's own width mean nothing.
void build_check(IrBuilder *builder, Value has_failed, const char *handler, SiteId site,
                 Value first, Value second);
