#include "binutils/objdump/jumps.h"

enum { LANE_WIDTH = 3 };
#define NO_LANE SIZE_MAX

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_targets(const void *left, const void *right) {
    return compare_numbers(((const Arrow *)left)->target, ((const Arrow *)right)->target);
}

static int compare_lengths(const void *left, const void *right) {
    const Arrow *a = left, *b = right;
    int order = compare_numbers(a->last - a->first, b->last - b->first);
    return order ? order : compare_numbers(a->last_source, b->last_source);
}

static int compare_lanes(const void *left, const void *right) {
    const Arrow *a = left, *b = right;
    int order = compare_numbers(a->lane, b->lane);
    return order ? order : compare_numbers(a->first, b->first);
}

// Returns the last place that any arrow reaches.
static uint64_t make_arrows(Jumps *jumps) {
    for (size_t i = 0; i < jumps->all.count; i++) {
        Jump jump = jumps->all.items[i];
        VECTOR_PUSH(jumps->arrows, (Arrow){MIN(jump.from, jump.to), MAX(jump.from, jump.to),
                                           jump.to, jump.from, NO_LANE, 0});
    }
    VECTOR_SORT(jumps->arrows, compare_targets);
    size_t count = 0;
    uint64_t end = 0;
    for (size_t i = 0; i < jumps->arrows.count; i++) {
        Arrow arrow = jumps->arrows.items[i];
        if (count && jumps->arrows.items[count - 1].target == arrow.target) {
            const Arrow *same = &jumps->arrows.items[--count];
            arrow.first = MIN(arrow.first, same->first);
            arrow.last = MAX(arrow.last, same->last);
            arrow.last_source = MAX(arrow.last_source, same->last_source);
        }
        arrow.color = count;
        jumps->arrows.items[count++] = arrow;
        end = MAX(end, arrow.last);
    }
    jumps->arrows.count = count;
    return end;
}

// Lane by lane, each arrow that still fits is taken, from the shortest up.
void jumps_arrange(Jumps *jumps) {
    size_t size = make_arrows(jumps) + 1;
    VECTOR_SORT(jumps->arrows, compare_lengths);
    char *is_taken = allocate(size);
    for (size_t placed = 0, lane = 0; placed < jumps->arrows.count; lane++) {
        VECTOR_PUSH(jumps->lanes, placed);
        memset(is_taken, false, size);
        for (size_t i = 0; i < jumps->arrows.count; i++) {
            Arrow *arrow = &jumps->arrows.items[i];
            size_t length = arrow->last - arrow->first + 1;
            if (arrow->lane != NO_LANE || memchr(is_taken + arrow->first, true, length))
                continue;
            memset(is_taken + arrow->first, true, length);
            arrow->lane = lane;
            placed++;
        }
    }
    free(is_taken);
    VECTOR_SORT(jumps->arrows, compare_lanes);
}

// ---- Drawing

static const Arrow *arrow_beside(Jumps *jumps, size_t lane, uint64_t place) {
    for (size_t *next = &jumps->lanes.items[lane]; *next < jumps->arrows.count; ++*next) {
        const Arrow *arrow = &jumps->arrows.items[*next];
        if (arrow->lane != lane || arrow->first > place)
            break;
        if (arrow->last >= place)
            return arrow;
    }
    return NULL;
}

// The jump that is made from a place, or NULL.
static const Jump *jump_from(Jumps *jumps, uint64_t place) {
    while (jumps->next_jump < jumps->all.count && jumps->all.items[jumps->next_jump].from < place)
        jumps->next_jump++;
    const Jump *jump = jumps->all.items + jumps->next_jump;
    return jumps->next_jump < jumps->all.count && jump->from == place ? jump : NULL;
}

typedef struct Pen {
    Buffer *out;
    JumpStyle style;
    const Arrow *arrow; // whose colour it has, or NULL
} Pen;

static void draw(Pen *pen, const Arrow *arrow, char character) {
    enum { FIRST_COLOR = 31, COLORS = 6, FIRST_EXTENDED = 124, EXTENDED_COLORS = 108, STRIDE = 29 };
    if (pen->style != JUMPS_PLAIN && arrow != pen->arrow) {
        put_string(pen->out, "\033[");
        if (!arrow) {
            put_char(pen->out, '0');
        } else if (pen->style == JUMPS_COLOR) {
            put_unsigned(pen->out, FIRST_COLOR + arrow->color % COLORS);
        } else {
            put_string(pen->out, "38;5;");
            put_unsigned(pen->out, FIRST_EXTENDED + arrow->color * STRIDE % EXTENDED_COLORS);
        }
        put_char(pen->out, 'm');
    }
    pen->arrow = arrow;
    put_char(pen->out, character);
}

static char corner_of(const Arrow *arrow, uint64_t place, bool leaves) {
    if (place == arrow->first)
        return '/';
    if (!leaves)
        return place == arrow->last ? '\\' : '>';
    return place == arrow->last && place != arrow->target ? '\\' : '+';
}

// An arrow that leaves or arrives here turns towards the code, and passes under the lanes between.
void jumps_draw(Jumps *jumps, Buffer *out, uint64_t place, JumpStyle style) {
    if (!jumps->lanes.count)
        return;
    const Jump *jump = jump_from(jumps, place);
    Pen pen = {out, style, NULL};
    const Arrow *turned = NULL;
    bool has_left = false, has_arrived = false;
    for (size_t lane = jumps->lanes.count; lane--;) {
        const Arrow *arrow = arrow_beside(jumps, lane, place);
        bool leaves = arrow && jump && jump->to == arrow->target;
        bool arrives = arrow && !leaves && arrow->target == place;
        has_left |= leaves;
        has_arrived |= arrives;
        turned = leaves || arrives ? arrow : turned;
        char level = turned ? '-' : ' ';
        if (arrow)
            draw(&pen, arrow, arrow == turned ? corner_of(arrow, place, leaves) : '|');
        else
            draw(&pen, turned, level);
        for (int i = 1; i < LANE_WIDTH; i++) {
            bool is_tip = !lane && i == LANE_WIDTH - 1 && has_arrived;
            draw(&pen, turned, !is_tip ? level : has_left ? 'X' : '>');
        }
    }
    draw(&pen, NULL, ' ');
}

void jumps_free(Jumps *jumps) {
    VECTOR_FREE(jumps->all);
    VECTOR_FREE(jumps->arrows);
    VECTOR_FREE(jumps->lanes);
    jumps->next_jump = 0;
}
