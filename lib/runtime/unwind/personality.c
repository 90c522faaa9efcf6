// The personality routine of C functions that were compiled with -fexceptions, as much of glibc is.
// C catches nothing, so its only job is to run cleanups. A function's language data lists ranges
// of calls, each with the landing pad that cleans up if one of those calls is unwound.
#include "lib/runtime/unwind/frame.h"
#include "lib/runtime/unwind/read.h"

// Zero if there is nothing to clean up at this address.
static uintptr_t find_landing_pad(const uint8_t *cursor, uintptr_t function, uintptr_t address) {
    uint8_t base_encoding = read_byte(&cursor);
    uintptr_t base =
        base_encoding == DW_EH_PE_omit ? function : read_address(&cursor, base_encoding);
    if (read_byte(&cursor) != DW_EH_PE_omit)
        read_uleb128(&cursor); // where C++ keeps the types that it catches
    uint8_t encoding = read_byte(&cursor);
    size_t size = read_uleb128(&cursor);
    for (const uint8_t *end = cursor + size; cursor < end;) {
        uintptr_t start = function + read_form(&cursor, encoding);
        uintptr_t length = read_form(&cursor, encoding);
        uintptr_t pad = read_form(&cursor, encoding);
        read_uleb128(&cursor); // what C++ would do there
        if (address - start < length)
            return pad ? base + pad : 0;
    }
    return 0;
}

_Unwind_Reason_Code __gcc_personality_v0(int version, _Unwind_Action actions,
                                         _Unwind_Exception_Class exception_class,
                                         struct _Unwind_Exception *exception, Frame *frame) {
    (void)exception_class;
    if (version != 1)
        return _URC_FATAL_PHASE1_ERROR;
    const uint8_t *table =
        actions & _UA_CLEANUP_PHASE ? _Unwind_GetLanguageSpecificData(frame) : NULL;
    uintptr_t pad = table ? find_landing_pad(table, frame->entry.start, current_address(frame)) : 0;
    if (!pad)
        return _URC_CONTINUE_UNWIND;
    frame->registers[REGISTER_EXCEPTION] = (uintptr_t)exception;
    frame->registers[REGISTER_SELECTOR] = 0;
    frame->registers[REGISTER_INSTRUCTION] = pad;
    return _URC_INSTALL_CONTEXT;
}
