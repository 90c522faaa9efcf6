# The mistakes that -fsanitize=memory reports as a program runs.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

# prepare NAME FIX: builds the program, and sees that it is quiet once sed has fixed it.
prepare() {
    cp "$HERE/data/unset/$1.c" .
    mini-cc -w -fsanitize=memory "$1.c" -o "$1"
    sed "$2" "$1.c" >fixed.c
    mini-cc -w -fsanitize=memory fixed.c -o fixed
    quiet ./fixed >stdout
}

prepare no-start 's/int total/& = 0/'
shown 1 ./no-start
prepare one-element 's/i = 1/i = 0/'
shown 1 ./one-element
prepare no-next 's/malloc(/calloc(1, /'
shown 1 ./no-next
prepare one-branch 's/int points/& = 0/'
shown 1 ./one-branch
prepare unended 's/word\[8\]/& = ""/'
shown 1 ./unended
