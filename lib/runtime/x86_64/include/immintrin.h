/* Every vector intrinsic that mini has: those of MMX, SSE and SSE2. */
#include <emmintrin.h>
