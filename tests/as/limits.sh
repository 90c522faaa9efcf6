# Each limit in the manual is reached without harm, and refused by name one step further on.
repeat() { awk -v n="$1" -v format="$2" 'BEGIN { for (i = 0; i < n; i++) printf format, i, i + 1 }'; }

# limit MESSAGE LARGEST TOO_LARGE FUNCTION: the function writes a source of the size that it is given.
limit() {
    "$4" "$2" >within.s
    mini-as within.s
    "$4" "$3" >beyond.s
    refuses "$1" mini-as beyond.s
}

macros() { echo ".macro m; left = left - 1; .if left; m; .endif; .endm; left = $1; m"; }
limit 'nested more than 256' 256 257 macros
parentheses() { echo ".long $(repeat "$1" '(')1$(repeat "$1" ')')"; }
limit 'nested more than 1000' 999 1000 parentheses
chain() { repeat "$1" 'a%d = a%d\n'; echo "a$1 = 1"; }
limit 'more than 2000 definitions' 2000 2002 chain
parameters() { echo ".macro m $(repeat "$1" 'p%d,'); .endm; m"; }
limit 'more than 1000 parameters' 1000 1001 parameters
frames() { repeat "$1" '.text %d; .cfi_startproc\n'; repeat "$1" '.text %d; .cfi_endproc\n'; }
limit 'more than 16 functions' 16 17 frames
zeros() { echo ".bss; .skip $1"; }
limit 'too large' '1 << 47' '(1 << 47) + 1' zeros
subsection() { echo ".subsection $1"; }
limit 'from 0 to 8191' 8191 8192 subsection
file_number() { echo ".file $1 \"a.c\""; }
limit 'from 0 to 65535' 65535 65536 file_number

echo '.skip (1 << 32) + 1' >large.s
refuses 'too large' mini-as large.s
echo '.p2align 31' >aligned.s
refuses 'from 0 to 30' mini-as aligned.s
echo '.rept 1 << 40; nop; .endr' >endless.s
refuses 'more than 1 GiB' mini-as endless.s
repeat 200 'wrong\n' >wrong.s
refuses 'too many errors' mini-as wrong.s
equal "$(grep -c '^wrong.s:.*error' stderr)" 100
