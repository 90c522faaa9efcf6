# In 32-bit code too, every form in the instruction table gives the same bytes as with GNU as.
for syntax in att intel; do
    python3 "$HERE/forms.py" "$syntax" 32 "$ROOT"/as/x86/table_*.c "$ROOT"/lib/x86/table_*.c
done
