// The end of a pass, where its messages are printed, and where a link that has failed stops.
#pragma once

#include "ld/link.h"

// Prints what was held back. If there has been any error, the link ends here.
void finish_pass(const Link *link);

// The same, but errors that were printed at once, and that leave our tables sound, do not end it.
void stop_if_refused(const Link *link);
