# The standard headers draw no message in any dialect.
for header in assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal \
    stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath threads \
    time uchar wchar wctype dirent fcntl link pthread regex unistd arpa/inet sys/socket sys/wait; do
    echo "#include <$header.h>"
done >all.c
for options in -std=c11 -std=gnu17 -std=c23 '-D_GNU_SOURCE -O2 -D_FORTIFY_SOURCE=2'; do
    read -ra words <<<"$options"
    mini-cc -fsyntax-only -Wall -Wextra -pedantic -Werror "${words[@]}" all.c
done
