# Each mistake gets one message that gives its place and its cause, and no object is written.
while IFS='|' read -r source message; do
    printf '%b\n' "$source" >bad.s
    refuses "^bad.s:[0-9]+:[0-9]+: error: .*$message" mini-as bad.s -o bad.o
    equal "$source $(grep -c error: stderr)" "$source 1"
    absent bad.o
done <<'EOF'
mvoe $1, %eax|'mvoe'; did you mean 'mov'
adq $1, %rax|did you mean 'addq'
.glbl x|did you mean '.globl'
nop ; does nothing|a comment starts with #
section .text|NASM.*\.section
pushl %eax|only in 32-bit code
.code32\npush %rax|%rax exists only in 64-bit code, and this is 32-bit
.code32\nswapgs|only in 64-bit code
.code32\nrex64 nop|no prefix 'rex64' in 32-bit code
.code16\ndata16 nop|no prefix 'data16' in 16-bit code
.code16\nmov (%ax), %bx|only bx or bp, and then si or di
.code16\nmov (%bx,%si,2), %bx|with no scale
.code16\nmov 0x12345(%bx), %bx|does not fit in 16
.code16\nmov 0x12345, %ax|does not fit in 16
.code16\npush $0x12345|for 32, write 'pushl'
.code16\nljmp $8, $0x12345|for 32, write 'ljmpl'
.code16\naddr32 mov (%bx), %ax|has 16 bits, but a prefix asks for 32
.code16\njmp 1f; .zero 70000; 1:|further than 64 KiB
vaddps %zmm0, %zmm1, %zmm32|no register '%zmm32'
vaddps %zmm0, %ymm1, %zmm2|ymm1 is a vector of 256 bits, the wrong size
vpxor %zmm0, %zmm1, %zmm2|only AVX-512 has zmm0.*'vpxord' or 'vpxorq'
vmovdqu (%rax), %ymm16|only AVX-512 has ymm16.*'vmovdqu32' or 'vmovdqu64'
addps %xmm16, %xmm0|only AVX-512 has xmm16.*'vaddps'
vpcmpeqd %zmm0, %zmm1, %zmm2|must be a mask register
vpsadbw %zmm0, %zmm1, %zmm2{%k1}|'vpsadbw' cannot have a mask
vpxor %xmm0, %xmm1, %xmm2{%k1}|only AVX-512 has masks
vaddps %zmm0{%k1}, %zmm1, %zmm2|a mask goes on the destination, which comes last
vaddps %zmm0, %zmm1, %zmm2{%k0}|k0 cannot be a mask
vaddps %zmm0, %zmm1, %zmm2{%rax}|expected a mask such as .%k1.
vaddps %zmm0, %zmm1, %zmm2{z}|needs a mask
vmovaps %zmm0, (%rax){%k1}{z}|only in a vector register
vaddps (%rax){1to8}, %zmm1, %zmm2|reads 16 elements of 32 bits, so write .1to16.
vaddps %zmm0{1to16}, %zmm1, %zmm2|only an operand in memory can be broadcast
vpaddb (%rax){1to16}, %xmm1, %xmm2|cannot broadcast
.intel_syntax noprefix\nvaddps zmm0, zmm1, QWORD BCST [rax]|an element of 32 bits, not 64
vaddps {rn-sae}, %ymm0, %ymm1, %ymm2|only on vectors of 512 bits
vaddps {rn-sae}, (%rax), %zmm1, %zmm2|no operand can be in memory
vaddps %zmm0, %zmm1, %zmm2, {rn-sae}|goes before the vector registers
vaddps {sae}, %zmm0, %zmm1, %zmm2|takes a rounding such as
vmaxps {rz-sae}, %zmm0, %zmm1, %zmm2|no choice of rounding
vpaddd {sae}, %zmm0, %zmm1, %zmm2|neither a rounding nor
vpgatherdd (%rax,%zmm1,4), %zmm0|needs a mask
vcvtpd2ps (%rax), %xmm0|write 'vcvtpd2psx' or 'vcvtpd2psy'
{vex} vaddps %zmm0, %zmm1, %zmm2|VEX cannot encode
{evex} vpxor %xmm0, %xmm1, %xmm2|EVEX cannot encode
vfmulcph %zmm0, %zmm1, %zmm0|cannot also be a source
tdpbssd %tmm0, %tmm0, %tmm1|three tiles
movdir64b (%esi), %rax|needs an address of 64 bits
mov %eex, %eax|no register '%eex'
mov eax, 1\nmov DWORD PTR [rbp-4], eax|'.intel_syntax noprefix'
.intel_syntax\nmov eax, DWORD PTR [rax]|'noprefix'
.intel_syntax noprefix\nmovl 4(%rax), %eax|'.att_syntax'
movl (%rax), eax|needs % in AT&T syntax: %eax
.string “hi”|left curly double quote
mov $–1, %eax|en dash
mov\xc2\xa0%eax, %ebx|no-break space
movb $256, %al|256 .* does not fit
movb $-129, %al|-129 .* does not fit
addq $0x80000000, %rax|load it into a register
shl $256, %eax|does not fit
mov 0x80000000(%rax), %eax|displacement 0x80000000
mov 0x100000000, %ecx|address 0x100000000
movb $late, %al; late = 300|300 does not fit in 8 bits
movq $late, %rax; late = 0x80000000|does not fit in 32 bits
.byte 256|does not fit in 8 bits
.quad 0x10000000000000000|does not fit in 64 bits
.float 1e50|too large
loop 1f; .skip 200; 1:|too far
mov %eax, %rbx|differ in size: 32 bits and 64
movl %rax, %ebx|rax is a register of 64 bits
mov (%rax), (%rbx)|two operands in memory
mov %eax, $1|destination, which comes last
add %eax|takes 2 operands, not 1
shl %bl, %eax|register cl
mov %ah, %sil|REX
jmpq place|always indirect
mov (%rax,%rsp), %eax|cannot be an index
mov (%rax,%ebx), %eax|differ in size
mov x(%rip,%rax), %eax|cannot have an index
mov (%rax,%rbx,3), %eax|scale must be
movsb (%rax), (%rdi)|memory at rsi
lock add %eax, %ebx|prefix 'lock'
vpgatherdd %xmm0, (%rax), %xmm1|no form
.intel_syntax noprefix\nmov [rax], 1|DWORD PTR
.intel_syntax noprefix\nmov byte [rax], 1|needs PTR
.intel_syntax noprefix\nmov eax, [rax-rbx]|only be added
mov $0ffh, %al|0x0ff
.byte 09|octal
.byte 1/0|division by zero
.long a+b|cannot be added
.long a*2|needs numbers
.long a-b|'b' cannot be subtracted
.long a@GOTOFF|@GOTOFF cannot be used
.long a@WHAT|not a known kind
a: a:|'a' is already defined
.set a, 1; a: .set a, 2|'a' is already defined
jmp .Lnowhere|'.Lnowhere' is not defined
jmp 1f|'1f' is not defined
jmp 1b|no label '1:'
a = a + 1|in terms of itself
.eqv a, a; .long a|nested more than
.ascii "open|no closing quote
/* open|no closing
nop\0|zero byte
.bss; .byte 1|only zeros
.balign 3|power of two
.skip -1|negative
nop; .org 0|backwards
.uleb128 outside|must be a number
.section .x, "q"|not a section flag
.popsection|no .pushsection
.if 1|no .endif
.endif|no .if
.if nothing\n.endif|'nothing' is not defined yet
.macro m|no .endm
.macro m a:req; .endm; m|needs a value for 'a'
.macro m a; .endm; m 1 - 2|only 1 argument, and a space can begin
.altmacro; .macro m a; .endm; m <open|expected '>'
.altmacro; .macro m a; LOCAL a; .endm; m|already a parameter called 'a'
.eqv a, b + 1; .globl a|use .set
.include "bad.s"|nested more than 256
.error "stop here"|stop here
.cfi_offset 6, -16|needs a .cfi_startproc
.cfi_startproc; .data; .cfi_undefined 3\n.text; .cfi_endproc|in the same section
.cfi_startproc|no .cfi_endproc
.loc 1 2|no .file
EOF

# Independent mistakes are all reported, at the lines that the user wrote.
cat >lines.s <<'EOF'
.macro load
    movl %rax, %ebx
.endm
    load
# 40 "start.S"
    what
#define SIZE 4
EOF
refuses '^lines.s:2:10: error' mini-as lines.s
has stderr "^lines.s:4:5: note: in the macro 'load'" '^start.S:40:5: error' 'has #define lines'

# In Intel syntax a name is memory, unless it is already known to be a number.
printf '.intel_syntax noprefix\nmov edx, length\nlength = 13\n' >late.s
mini-as late.s 2>messages
has messages '^late.s:2:10: warning: this reads memory at address 13.*OFFSET'
