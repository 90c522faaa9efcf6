# Every opcode reads as it does in GNU's objdump.
python3 "$HERE/data/opcodes.py" 64
python3 "$HERE/data/opcodes.py" 32 -M intel
