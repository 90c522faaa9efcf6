# distcc preprocesses here and compiles through a real distccd, which listens on loopback only.
# The work is zlib, of which Debian's package binutils-source has a copy.
# Plain preprocessed text has lost the columns, so they are left out of the comparison.
tar -xf /usr/src/binutils/binutils-*.tar.xz --strip-components=2 --wildcards --no-wildcards-match-slash \
    '*/zlib/*.[ch]' '*/zlib/test/minigzip.c'
cat >Makefile <<'END'
CFLAGS = -O2 -g -gno-column-info -I. -DHAVE_UNISTD_H
minigzip: $(patsubst %.c,%.o,$(filter-out example.c minigzip.c,$(wildcard *.c)) test/minigzip.c)
	$(CC) $^ -o $@
END
make -s CC=mini-cc
mv minigzip local

# Started by root, distccd becomes an ordinary user, who must be able to reach its files.
mkdir client server server/tmp
cp -r "$BUILD/bin" server
chmod -R a+rX "$PWD/.."
chmod 1777 server/tmp
echo "$PWD/server/bin/mini-cc" >server/commands
port=$(python3 -c 'import socket
with socket.create_server(("127.0.0.1", 0)) as s: print(s.getsockname()[1])')

# The subshell has a trap of its own, which stops the server however the test ends.
(
    DISTCC_CMDLIST=$PWD/server/commands TMPDIR=$PWD/server/tmp \
        distccd --daemon --no-detach --listen 127.0.0.1 --allow 127.0.0.1 --port "$port" \
        --jobs 2 --log-stderr --log-level info 2>server/log &
    server=$!
    trap 'kill "$server"; wait "$server" || true' EXIT
    for _ in {1..300}; do
        grep -qs 'listening on' server/log && break
        sleep 0.1
    done

    export DISTCC_HOSTS=127.0.0.1:$port DISTCC_DIR=$PWD/client DISTCC_FALLBACK=0
    make -s -B -j2 CC="distcc mini-cc"
    echo 'int f(void) { return missing; }' >bad.c
    refuses 'bad\.c:1:22: error: .*missing' distcc mini-cc -c bad.c
)
has server/log 'COMPILE_OK .* deflate\.c' 'COMPILE_OK .* test/minigzip\.c'
cmp minigzip local
readelf --debug-dump=info minigzip >listing
has listing "comp_dir.*$PWD\$"
./minigzip <deflate.c >deflate.gz
gzip -dc deflate.gz | cmp - deflate.c
