// The sizes of the vectors that are values of the IR. Others are worked on in memory.
#pragma once

enum { SMALLEST_VECTOR = 8, LARGEST_VECTOR = 64 }; // in bytes
