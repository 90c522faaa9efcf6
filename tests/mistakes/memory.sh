# The mistakes that -fsanitize=address reports as a program runs.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"
default_checks

# prepare NAME FIX: builds the program, and sees that it is quiet once sed has fixed it.
prepare() {
    cp "$HERE/data/memory/$1.c" .
    mini-cc -w -fsanitize=address "$1.c" -o "$1"
    sed "$2" "$1.c" >fixed.c
    mini-cc -w -fsanitize=address fixed.c -o fixed
    quiet ./fixed >stdout
}

prepare past-array 's/<=/</'
shown 1 ./past-array
prepare past-block 's/sizeof p/sizeof *p/'
shown 1 ./past-block
prepare no-room 's/strlen(name)/& + 1/'
shown 1 ./no-room
prepare no-end 's/\[3\]/[]/'
shown 1 ./no-end
prepare next-member 's/\[8\]/[16]/'
shown 1 ./next-member
prepare overlap 's/memcpy/memmove/'
shown 1 ./overlap
prepare after-free 's/return .count/return 0/'
shown 1 ./after-free
prepare after-block 's/int inner/static &/'
shown 1 ./after-block
prepare after-return 's/char text/static &/'
shown 1 ./after-return
prepare twice '8d'
shown 1 ./twice
prepare not-from-malloc 's/free(marks)/return marks[0]/'
shown 1 ./not-from-malloc
prepare negative-size 's/last - first/first - last/'
shown 1 ./negative-size
prepare no-stream 's/marks.txt/no-stream.c/'
shown 1 ./no-stream
prepare leak 's/text.0. = .*/free(text);/'
shown 1 ./leak
shown 1 prlimit --as=1073741824 ./leak
