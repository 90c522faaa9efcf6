# The same text in each mode but the 64-bit one, for an object of either class.
.macro everything
    ret
    ret $4
    lret
    lret $2
    retf
    leave
    enter $1,$2
    pusha
    popa
    pushf
    popf
    iret
    call foo
    call *foo
    call *%ax
    call *%eax
    call *(%bx)
    call *(%eax)
    jmp foo
    jmp *foo
    jmp *%ax
    jmp *%eax
    jmp *(%bx)
    jne foo
    lcall $1,$2
    lcall *(%bx)
    lcall $1,$foo
    call $1,$2
    ljmp $1,$2
    ljmp *(%bx)
    ljmp $foo,$bar
    jmp $1,$2
    ljmpl $8,$foo
    ljmpw $8,$foo
    lgdt foo
    lidt (%bx)
    sgdt (%eax)
    lgdtl foo
    lgdtw foo
    ins
    outs
    movs
    stos
    mov %ds,%ax
    mov %ds,%eax
    mov %ax,%ds
    mov %eax,%ds
    mov (%bx),%ds
    mov %ds,(%bx)
    movw %ds,%ax
    movl %eax,%fs
    movl $-0xC0000000,%eax
    movl $foo-0xC0000000,%eax
    leal -0xc0000000(%eax),%eax
    andw $0xffffff00,%ax
    andb $0xffffff80,%al
    andl $0xffffff80,%eax
    andw $0xff80,%ax
    mov -1,%ax
    mov 0xffff,%bx
    mov -2(%bx),%ax
    mov 0xffffffff(%eax),%ax
    fnsave (%bx)
    fnsaves (%bx)
    fnsavel (%bx)
    frstors (%bx)
    fldenvl (%bx)
    fnstenvs (%bx)
    fstenvl (%bx)
    fsaves (%bx)
    xchg %ax,%ax
    xchg %eax,%eax
    nop
    nopw (%eax)
    nopl (%eax)
    nop (%eax)
    movl %es:(%di),%eax
    movsb (%si),%es:(%di)
    movsl (%esi),(%edi)
    xlat (%bx)
    outsb %cs:(%si),(%dx)
    loop foo
    jcxz foo
    jecxz foo
    lar %ax,%eax
    lsl (%bx),%eax
    lar %eax,%eax
    lar %ax,%ax
    str %eax
    sldt %ax
    lldt %ax
    smsw %eax
    lmsw %ax
    ltr (%bx)
    arpl %ax,%bx
    bound %ax,(%bx)
    aam
    aad $3
    into
    int $3
    jmp 0x1234
    call 0x1234
    pushl $foo
    pushw $foo
    push %ds
    pop %es
    pushw (%bx)
    inc %ax
    dec %edi
1: jne 1b
    jmp 2f
    jne 2f
    .fill 200
2:
    .intel_syntax noprefix
    jmp 8:foo
    call 8:0x1234
    jmp far ptr [bx]
    call far ptr [bx]
    jmp fword ptr [bx]
    call word ptr [bx]
    lgdt fword ptr [bx]
    lgdtd [bx]
    pushad
    iretd
    pushd 1
    mov ax, [si+bx]
    mov ax, [di][bp]
    mov eax, foo
    mov eax, rax
    les ax, [bx]
    bound ax, [bx]
    .att_syntax
.endm

.code32
    everything
    addr16 mov foo, %eax
    data16 call foo
.code16
    everything
    addr32 mov foo, %eax
    data32 addr32 lgdt foo
    data32 ljmp $8, $foo
    data32 jmp foo
    push $0xffff
    .intel_syntax noprefix
    jmp dword ptr [bx]
    .att_syntax
.code16gcc
    everything
.code64
    inc %rax
    mov foo(%rip), %eax
