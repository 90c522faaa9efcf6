// Settings never change once a function points to them, so the function gets a copy.
#include "cc1/opt/heat.h"

#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/remarks.h"

static Settings *own_settings(IrFunction *function) {
    Settings *settings = arena_copy(&function->arena, function->settings, sizeof *settings);
    function->settings = settings;
    return settings;
}

void notice_idleness(IrFunction *function) {
    bool is_idle =
        has_profile(function) ? !function->profile.calls : function->symbol->effects & EFFECT_COLD;
    if (!is_idle || function->always_inline || level_of(function) != OPTIMIZE_SPEED)
        return;
    Settings *settings = own_settings(function);
    settings->optimization = OPTIMIZE_SIZE;
    settings->liberties.chosen &= ~MAY_GROW_CODE;
    REMARK(ABOUT_FUNCTIONS, REMARK_NOTE, function, 0, "'%s' %s, so it is optimised for size",
           function->symbol->name,
           has_profile(function) ? "never ran in training" : "has the attribute cold");
}

void notice_heat(IrFunction *function, Arena *scratch) {
    if (!has_profile(function) || level_of(function) != OPTIMIZE_SPEED)
        return;
    Loops loops = find_loops(function, scratch);
    estimate_frequencies(function, &loops, scratch);
    for (uint32_t place = 0; place < loops.dominators.count; place++)
        function->profile.is_hot |= is_hot_block(function, loops.order[place]);
    if (function->profile.is_hot && !(function->settings->liberties.stated & MAY_GROW_CODE))
        own_settings(function)->liberties.chosen |= MAY_GROW_CODE;
}
