# The macros and builtins promise only the atomic instructions that the processor has.
promises() {
    mini-cc -m32 -march="$1" -fsyntax-only -x c - <<END
_Static_assert(__GCC_ATOMIC_CHAR_LOCK_FREE == $2 && __GCC_ATOMIC_POINTER_LOCK_FREE == $2, "");
_Static_assert(__GCC_ATOMIC_LLONG_LOCK_FREE == $3, "");
_Static_assert(__atomic_always_lock_free(4, 0) + 1 == $2, "");
_Static_assert(__atomic_always_lock_free(8, 0) + 1 == $3, "");
#if __GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 + 1 != $2 || __GCC_HAVE_SYNC_COMPARE_AND_SWAP_8 + 1 != $3
#error
#endif
END
}
promises i386 1 1
promises i486 2 1
promises i586 2 2
