# With -g, a debugger can step through hand-written code, in each version of DWARF.
cat >start.s <<'EOF'
	.macro finish
	mov $60, %eax
	syscall
	.endm
	.globl _start
	.type _start, @function
_start:	call helper
	finish
	.size _start, .-_start
	.section .text.helper, "ax"
# 20 "helper.S"
helper:	xor %edi, %edi
	ret
EOF
line_of() {
    addr2line -e start "$(printf %x $((0x$(nm start | awk -v name="$1" '$3 == name { print $1 }') + $2)))"
}
for option in -g --gdwarf-2 --gdwarf-4 --gdwarf-5; do
    mini-as $option --debug-prefix-map "$PWD=/src" start.s -o start.o
    ld start.o -o start
    equal "$(readelf --debug-dump start 2>&1 >dump)" ''
    has dump 'DW_TAG_subprogram' 'DW_AT_ranges'
    equal "$(line_of _start 0) $(line_of _start 10) $(line_of helper 2)" \
        '/src/start.s:7 /src/start.s:8 /src/helper.S:21'
done
gdb -batch -ex 'info line helper.S:21' start >answer 2>&1
has answer 'Line 21 of ".*helper.S" starts at address .*<helper\+2>'
