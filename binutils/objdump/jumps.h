// The arrows of --visualize-jumps. All the jumps to one place make one arrow, and each arrow gets a
// lane, the shortest nearest to the code, so that a loop lies inside the loop around it:
//
//        2:   /----- je     20
//        4:   |  /-> dec    %edi
//        6:   +--|-- js     20
//       12:   |  \-- jne    4
//       20:   \----> ret
//
// Places are offsets from the start of one stretch of code.
#pragma once

#include "lib/base/buffer.h"
#include "lib/base/vector.h"

typedef enum JumpStyle { JUMPS_OFF, JUMPS_PLAIN, JUMPS_COLOR, JUMPS_EXTENDED_COLOR } JumpStyle;

typedef struct Jump {
    uint64_t from, to;
} Jump;

typedef struct Arrow {
    uint64_t first, last, target;
    uint64_t last_source;
    size_t lane, color;
} Arrow;

typedef struct Jumps {
    VECTOR(Jump) all;     // the caller adds these, in the order of the code
    size_t next_jump;     // the first that has not been passed
    VECTOR(Arrow) arrows; // by lane, and within one by place
    VECTOR(size_t) lanes; // for each, its first arrow that has not been passed
} Jumps;

void jumps_arrange(Jumps *jumps);

// Draws the lanes beside a place, if there are any. Places must be given in order.
void jumps_draw(Jumps *jumps, Buffer *out, uint64_t place, JumpStyle style);

void jumps_free(Jumps *jumps);
