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
