# The listing shows the real offsets and bytes, and --encoding names the parts of an instruction.
cat >code.s <<'EOF'
.macro pause_twice
	pause; pause
.endm
main:	movq -8(%rbp,%r9,4), %rax
	call puts
	jne main
	lock addw $3, (%rax)
	vaddps %ymm9, %ymm1, %ymm2
	pause_twice
	.p2align 5
	.quad 1, 2
EOF
mini-as -al=code.lst code.s -o code.o
has code.lst '^ +2\s+pause; pause$' '^ +4 0000 4a 8b 44 8d f8\s+main:' '^ +6 000a 75 f4\s+jne main' \
    '^ +2 0016 f3 90\s+>\s+pause'
objcopy -O binary code.o code.bin
digits() { "$@" | tr -d ' \n'; }
same_output digits cut -c12-35 code.lst --versus digits od -An -v -tx1 code.bin

mini-as --encoding -as code.s -o code.o >parts
has parts '^SECTION \.text$' '4a +REX +W=1 R=0 X=1 B=0' '8b +opcode' '44 +ModRM +mod=01 reg=000 rm=100' \
    '8d +SIB +scale=10 index=001 base=101' 'f8 +displacement +-8' 'f4 +displacement +-12' \
    '00 00 00 00 +displacement +for the linker: R_X86_64_PLT32 puts-4' '66 f0 +prefix' \
    '03 +immediate +3' 'c4 c1 74 +VEX +R=0 X=0 B=1 map=00001 W=0 vvvv=0001 L=1 pp=00' \
    '\.text:0+ main' '^puts$'
