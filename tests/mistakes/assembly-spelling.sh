# Intel syntax without its directive, and a comment that reads as a directive.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

printf '\t.globl main\nmain:\tmov eax, 0\n\tadd eax, eax\n\tret\n' >intel.s
shown 1 mini-cc intel.s
prepend intel.s "$(advice "put '(.*)' at")"
builds intel.s

cat >comment.S <<'END'
	.globl main
main:
	# if all is well, return 0
	xorl %eax, %eax
	ret
END
shown 1 mini-cc comment.S
sed -i "s|#|$(advice 'for a comment, use ([^ ]*)')|" comment.S
builds comment.S
