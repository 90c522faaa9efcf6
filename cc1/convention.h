// Which calling convention a function follows. It is part of the function's type, and passes from
// there to each call and each definition in the IR.
#pragma once

typedef enum Convention {
    CONVENTION_SYSTEM_V,
    CONVENTION_MICROSOFT, // the attribute ms_abi
    CONVENTION_COUNT,
} Convention;
