# A sanitiser reserves terabytes of addresses, so such a build runs without the cap on memory.
grep -q __asan_init "$BUILD/bin/mini-cpp" || ulimit -v $((1 << 20))

# repeat COUNT TEXT: {} in the text stands for the count so far, and {next} for one more.
repeat() {
    python3 -c 'import sys
text = sys.argv[2].replace("\\n", "\n")
sys.stdout.write("".join(text.replace("{}", str(i)).replace("{next}", str(i + 1))
                         for i in range(int(sys.argv[1]))))' "$@"
}

# past REGEX COMMAND...: refused with that message, and not for want of memory.
past() {
    refuses "$@"
    lacks stderr 'out of memory|Cannot allocate'
}
