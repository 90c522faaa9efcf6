# Programs include the intrinsics by the names of many headers. Each list is of those that stand for
# one of ours.
set(stands_for_emmintrin wmm)
set(stands_for_pmmintrin tmm amm)
set(stands_for_smmintrin nmm)
set(stands_for_x86gprintrin adx bmi bmi2 cet cldemote clflushopt clwb clzero fxsr ia32 lzcnt movdir
    mwait mwaitx pku popcnt prfchw rdseed rtm serialize tsxldtrk waitpkg wbnoinvd xsave xsavec
    xsaveopt xsaves xtest)
set(stands_for_immintrin x86 avx avx2 avxvnni f16c fma gfni sha vaes vpclmulqdq avx512f avx512bitalg
    avx512bw avx512cd avx512dq avx512ifma avx512ifmavl avx512vbmi avx512vbmi2 avx512vbmi2vl
    avx512vbmivl avx512vl avx512vlbw avx512vldq avx512vnni avx512vnnivl avx512vpopcntdq
    avx512vpopcntdqvl)
# Only the types and constants of these are there. The compiler refuses their functions by name.
list(APPEND stands_for_immintrin amxbf16 amxint8 amxtile avx5124fmaps avx5124vnniw avx512bf16
     avx512bf16vl avx512er avx512fp16 avx512fp16vl avx512pf avx512vp2intersect
     avx512vp2intersectvl enqcmd fma4 hreset keylocker lwp pconfig sgx tbm uintr xop)
file(GENERATE OUTPUT "${MINI_LIB}/include/mm3dnow.h" CONTENT "#include <mmintrin.h>\n")

foreach(ours emmintrin pmmintrin smmintrin x86gprintrin immintrin)
  foreach(name IN LISTS stands_for_${ours})
    file(GENERATE OUTPUT "${MINI_LIB}/include/${name}intrin.h" CONTENT "#include <${ours}.h>\n")
  endforeach()
endforeach()
