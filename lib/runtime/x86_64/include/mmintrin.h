/* MMX's types. The headers of the intrinsics hold only types and constants: the pragma lets the
   compiler make each function when it is first named. mini-cc1 -fdump-intrinsics lists them. */
#ifndef __MINI_MMINTRIN_H
#define __MINI_MMINTRIN_H

#pragma mini intrinsics

typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));
typedef int __m64_u __attribute__((__vector_size__(8), __may_alias__, __aligned__(1)));
typedef char __v8qi __attribute__((__vector_size__(8)));
typedef short __v4hi __attribute__((__vector_size__(8)));
typedef int __v2si __attribute__((__vector_size__(8)));
typedef long long __v1di __attribute__((__vector_size__(8)));
typedef float __v2sf __attribute__((__vector_size__(8)));

#endif
