/* SSE3's constants. */
#ifndef __MINI_PMMINTRIN_H
#define __MINI_PMMINTRIN_H

#include <emmintrin.h>

#define _MM_DENORMALS_ZERO_OFF 0x0000
#define _MM_DENORMALS_ZERO_ON 0x0040
#define _MM_DENORMALS_ZERO_MASK 0x0040
#define _MM_GET_DENORMALS_ZERO_MODE() (_mm_getcsr() & _MM_DENORMALS_ZERO_MASK)
#define _MM_SET_DENORMALS_ZERO_MODE(value) __SET_CSR_FIELD(_MM_DENORMALS_ZERO_MASK, value)

#endif
