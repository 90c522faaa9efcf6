// From a type to its signature: see lib/types/signature.h.
#pragma once

#include "cc1/sema/type.h"
#include "lib/base/map.h"

// A zeroed Signer is ready.
typedef struct Signer {
    Buffer text;
    Map records; // from a Tag's address to its signature
    Arena arena;
} Signer;

// The result is good until the next call. It is "?" if the type is too large to write.
Text type_signature(Signer *signer, const Type *type);

// Whether the linker can spell a declaration of this type from its signature, and lose nothing
// but, unless `minds_typedefs`, their names.
bool is_told_by_signature(const Type *type, bool minds_typedefs);
