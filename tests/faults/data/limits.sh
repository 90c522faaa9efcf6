# A sanitiser reserves terabytes of addresses, so such a build runs without the cap on memory.
grep -Eq '__asan_init|__mini_link_with_mini_cc_fsanitize' "$BUILD/bin/mini-cpp" || ulimit -v $((1 << 20))

# repeat COUNT TEXT: {} in the text stands for the count so far, and {next} for one more.
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN {
        for (i = 0; i < count; i++) {
            copy = text
            gsub(/[{][}]/, i, copy)
            gsub(/[{]next[}]/, i + 1, copy)
            printf "%s", copy
        }
    }'
}

# past REGEX COMMAND...: refused with that message, and not for want of memory.
past() {
    refuses "$@"
    lacks stderr 'out of memory|Cannot allocate'
}
