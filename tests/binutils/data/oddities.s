# Instructions whose text depends on more than their opcode.
        .text
prefixes:
        .byte 0x66, 0x48, 0x8d, 0x3d, 0, 0, 0, 0        # the padded pair that calls for a TLS address
        .byte 0x66, 0x66, 0x48, 0xe8, 0, 0, 0, 0
        .byte 0x66, 0x66, 0x2e, 0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0
        .byte 0x48, 0x66, 0x90, 0x40, 0x88, 0xc1, 0x40, 0x88, 0xe1, 0xf3, 0xc3
        notrack jmp *%rax
        .byte 0xf2                                      # bnd, which not every assembler knows
        jmp prefixes
        jne,pt prefixes
        xacquire lock btsw $1, (%rax)
        rep stosq
        repnz scasb
        fstsw %ax
        fstcw %fs:(%r8)
        movabs %fs:0x1122334455667788, %rax
        shlq %cl, -8(%rbp)
        cvtsi2sdq (%rax), %xmm0
        cmpltps (%rax), %xmm1
        cmpps $9, %xmm0, %xmm1
        pclmulqdq $0x11, %xmm0, %xmm1
        vblendvps %ymm9, %ymm1, %ymm2, %ymm3
        vpgatherdq %ymm1, 8(%rax,%xmm2,8), %ymm3
        vcvtpd2psy (%rax), %xmm0
avx512:
        vaddps {ru-sae}, %zmm1, %zmm22, %zmm30{%k3}{z}
        vcvtsi2ss %rax, {rz-sae}, %xmm1, %xmm2
        vgetmantpd $1, {sae}, %zmm1, %zmm2
        vpaddq -8(%rax){1to8}, %zmm1, %zmm2
        vcvtpd2ps 16(%rax){1to4}, %xmm2
        vpcmpnequb 0x40(%rsi,%r9), %ymm17, %k1{%k2}
        vpcompressw %zmm1, 6(%rax)
        vpscatterqd %ymm1, 4(%r8,%zmm29,2){%k1}
        {evex} vpaddd %xmm1, %xmm2, %xmm3
        kmovq %k1, %rax
        .zero 21
        ret
cut_short:
        .byte 0x48, 0x8b
        .type table, @object
table:  .ascii "data among the code"
        .byte 0, 0
