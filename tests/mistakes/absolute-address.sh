# An absolute address in a position-independent executable.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

cat >hello.s <<'END'
	.globl	main
main:	pushq	%rbp
	movq	$message, %rdi
	call	puts
	xorl	%eax, %eax
	popq	%rbp
	ret
	.data
other:	.string	"unused"
message: .string "hello"
END
shown 1 mini-cc hello.s
flag=$(advice 'link with (-[a-z-]*)') operand=$(advice "reach it as '([^']*)'")
builds "$flag" hello.s
sed -i "s/movq.\$message/leaq $operand/" hello.s
builds hello.s
has stdout '^hello$'
readelf -S fixed >sections
lacks sections debug_line # the lines were only for the linker

printf '#include <stdio.h>\nint main(void) { puts("hello"); }\n' >fixed.c
mini-cc -fno-pic -c fixed.c
refuses '^fixed.c:2: error: .*-no-pie' mini-cc fixed.o
builds "$(advice 'recompile with (.*)')" fixed.c
