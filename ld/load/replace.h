#pragma once

#include "ld/link.h"

// Sets `is_seen_outside` on each symbol that anything but the objects with `is_offered` may use.
void find_exposed_symbols(const Link *link);

// For --lto-objects, once all the inputs are loaded. What the new objects want is left in `wanted`.
void replace_objects(Link *link);

// The objects from `first` on were taken for the new ones. If they do not fit those, this links the
// ordinary code instead, and does not return.
void check_late_members(const Link *link, size_t first);
