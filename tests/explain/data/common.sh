# Copies in a small program of three files, one of which goes into an archive.
cp "$HERE"/data/*.[ch] .
mini-cc -c scale.c unused.c
mini-ar rcs libshapes.a scale.o unused.o
SHAPES=(main.c diagonal.c libshapes.a -lm)

check_page() { python3 -B "$HERE/check_page.py" "$@"; }
check_text() { python3 -B "$HERE/check_text.py" "$@"; }
