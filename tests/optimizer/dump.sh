# -fdump-ir shows each step that changed something, in a form that -fpasses reads back.
echo 'int twice(int x) { int y = x * 2; return y; }' >twice.c
mini-cc -S -fdump-ir twice.c 2>plain
has plain "^# after lowering" "multiply"
mini-cc -O2 -S -fdump-ir twice.c 2>steps
has steps "^# after promote_slots" "^# after simplify" "shift_left"
mini-cc1 -O2 -fpasses=promote_slots,simplify plain >out
has out "shift_left no_wrap %1, i32:1"
lacks out load store

bad() {
    printf 'function f()\nb1:\n%s\n' "$2" >bad.ir
    refuses "$1" mini-cc1 -fpasses=simplify bad.ir
}
bad "bad.ir:3: .*cannot read the operation 'leap'" "leap"
bad "expected an operand, not 'seven'" "return seven"
bad "does not end in a terminator" "%1 = i32 load @x"
bad "not in the function" "jump -> b2"
bad "'return' may not have been computed" "return %1"
bad "'add' has the wrong operands" $'%1 = i32 add i32:1, i64:2\nreturn'
refuses "no pass called 'polish'" mini-cc1 -fpasses=polish plain

# An atomic operation keeps its orders, and a _Float128 is no vector.
cat >kinds.c <<'END'
int swap(int *p) { return __atomic_exchange_n(p, 1, __ATOMIC_ACQUIRE); }
int count(int *p) { return __atomic_fetch_add(p, 1, __ATOMIC_RELEASE); }
int claim(int *p, int *old) {
    return __atomic_compare_exchange_n(p, old, 1, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
_Float128 half(void) { return 0.5; }
END
mini-cc -S -fdump-ir kinds.c 2>kinds
mini-cc1 -O2 -fpasses=promote_slots kinds >out
has out " exchange acquire " "fetch_add release " "compare_exchange acquire_release else acquire " "f128:0.5"
lacks out v128

# The two still share a register when a union makes one of the other.
cat >pun.c <<'END'
typedef int Lanes __attribute__((vector_size(16)));
Lanes bits(_Float128 x) { return (union { _Float128 number; Lanes lanes; }){x}.lanes; }
END
mini-cc -O2 -S -fverify pun.c
lacks pun.s rsp
