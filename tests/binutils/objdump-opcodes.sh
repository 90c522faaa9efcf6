# Every opcode reads as it does in GNU's objdump.
python3 "$HERE/data/opcodes.py" 64
python3 "$HERE/data/opcodes.py" 32 -M intel

# reads BITS BYTES TEXT: for the instructions that releases of GNU's objdump spell differently.
reads() {
    as "--$1" -o sample.o <<<".byte 0x${2// /, 0x}"
    equal "$(mini-objdump -dw sample.o | sed -n '$s/.*\t//p' | xargs)" "$3"
}
reads 64 'd1 fe' 'sar %esi'
reads 64 '0f 00 d1' 'lldt %cx'
reads 64 '0f 00 d9' 'ltr %cx'
reads 64 '0f 00 e1' 'verr %cx'
reads 64 '0f 00 29' 'verw (%rcx)'
reads 64 '0f 18 21' 'nopl (%rcx)'
reads 32 '63 d1' 'arpl %dx,%cx'
opcode=$((0xe0))
for condition in o no b nb z nz be nbe s ns p np l nl le nle; do
    reads 64 "c4 e2 79 $(printf %x $opcode) 11" "cmp${condition}xadd %eax,%edx,(%rcx)"
    opcode=$((opcode + 1))
done
