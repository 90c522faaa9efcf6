// Starting one of our own tools on the processor that its parent is about to leave.
#pragma once

// Between these calls the parent may start only our own tools, one at a time. Either may be called
// again, to no effect.
void hand_over_begin(void);
void hand_over_end(void);

// The child calls this as it starts, and is then free to use every processor again.
void hand_over_accept(void);
