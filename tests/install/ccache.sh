# ccache hits on a rebuild, and misses when a header or an option changes.
cp "$HERE"/data/project/* .
export CCACHE_DIR=$PWD/cache CCACHE_CONFIGPATH=$PWD/no-settings
export CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime # the files are brand new

# rebuild MAKE_ARGUMENT...: prints the numbers of hits and of misses.
rebuild() {
    ccache --zero-stats >/dev/null
    make -s -B CC="ccache mini-cc" "$@"
    ccache --print-stats |
        awk '/^(direct|preprocessed)_cache_hit/ { hits += $2 } /^cache_miss/ { misses = $2 }
             END { print hits, misses }'
}

equal "$(rebuild)" "0 2"
cp program first
equal "$(rebuild)" "2 0"
cmp program first
equal "$(CCACHE_NODIRECT=1 rebuild)" "2 0"
make -s -B CC=mini-cc
cmp program first

sed -i 's/SIDES 4/SIDES 5/' shapes.h
echo 'int unused(void);' >>shapes.h
equal "$(rebuild)" "0 2"
equal "$(./program)" "15 4"

equal "$(rebuild CFLAGS='-O0 -MMD')" "0 2"
rm main.d
equal "$(rebuild CFLAGS='-O0 -MMD')" "2 0"
has main.d '^main\.o: main\.c shapes\.h'

echo 'int f(void) { int idle; return 0; }' >warns.c
for attempt in miss hit; do
    ccache mini-cc -Wall -c warns.c 2>"$attempt"
    has "$attempt" 'warns\.c:1:19: warning: .*idle'
done
