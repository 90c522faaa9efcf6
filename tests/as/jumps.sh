# Jumps are short exactly when they reach.
for gap in 125 126 127 128; do
    printf '1: .skip %d; jne 1b; jmp 2f; .skip %d; 2:\n' $gap $gap
done >edges.s
python3 "$HERE/compare.py" edges.s

# A tangle of jumps and padding has more than one layout. Ours is that of GNU as.
python3 - >tangle.s <<'EOF'
import random
random.seed(2)
for i in range(3000):
    print(f".L{i}: .skip {random.randrange(20)}, 0x90")
    print(random.choice(["jmp", "jg"]), f".L{min(2999, max(0, i + random.randint(-12, 12)))}")
    print(random.choice(["", "", "", ".p2align 4,,10", ".p2align 3"]))
EOF
python3 "$HERE/compare.py" tangle.s

# In a chain, each jump is pushed out of reach only when the next one grows.
chain() {
    awk -v n="$1" -v padding="$2" 'BEGIN {
        for (i = 0; i < n; i++) printf "jmp .L%d\n.skip 25, 0x90\n.L%d: .skip 75, 0x90\n", i + 1, i
        printf ".skip 200, 0x90\n.L%d: ret\n%s\n", n, padding
    }' >chain.s
}
chain 300 ''
python3 "$HERE/compare.py" chain.s
chain 300 '.p2align 4'
python3 "$HERE/compare.py" chain.s
chain 100000 ''
mini-as chain.s -o chain.o
equal "$(size -A chain.o | awk '/^.text/ { print $2 }')" $((100000 * 105 + 201))
