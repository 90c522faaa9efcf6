# -march=, -mNAME and -mno-NAME define the macros that gcc's do, and #pragma GCC target changes them.
macros() {
    "$@" -dM -E -x c - </dev/null |
        grep -E '__(SSE|SSSE|AVX|FMA|FP_FAST|F16C|BMI|XSAVE|POPCNT|LZCNT|CRC32|MMX|AES|BIGGEST|tune_|k8|haswell)|SWAP_16' | sort
}
for options in -m64 -march=x86-64-v{2,3,4} -march={haswell,znver2,icelake-server} '-march=core2 -mtune=znver1' \
    -msse4 -mabm -mavx512vbmi -mxop '-mavx2 -mno-sse4' '-mno-popcnt -msse4.2' '-mno-xsave -march=haswell' \
    '-mavx512bw -mno-avx2 -mfma' '-mavx -march=k8'; do
    read -ra words <<<"$options"
    same_output macros mini-cc "${words[@]}" --versus macros gcc "${words[@]}"
done
same_output eval 'macros mini-cc -march=native | grep __AVX2' --versus eval 'macros gcc -march=native | grep __AVX2'

cat >pragma.c <<'END'
#pragma GCC push_options
#pragma GCC target("avx2,bmi", "no-popcnt")
_Static_assert(__AVX2__ && __SSE4_1__ && __BMI__ && __BIGGEST_ALIGNMENT__ == 32, "");
#ifdef __POPCNT__
#error
#endif
#pragma GCC pop_options
#if defined __AVX__ || !__SSE3__
#error
#endif
_Pragma("GCC target(\"arch=haswell\")")
_Static_assert(__FMA__ && __haswell__, "");
#pragma GCC reset_options
#if defined __FMA__ || !__SSE3__
#error
#endif
END
mini-cc -msse3 -c pragma.c
