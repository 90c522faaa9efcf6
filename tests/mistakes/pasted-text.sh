# Characters pasted from a PDF, and a file saved as UTF-16.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

left=$'\xe2\x80\x9c' right=$'\xe2\x80\x9d' space=$'\xc2\xa0' dash=$'\xe2\x80\x93'
cat >pasted.c <<END
#include <stdio.h>
int main(void) {
    puts(${left}hello, world${right});
    return${space}0 ${dash} 0;
}
END
shown 1 mini-cc pasted.c
sed -i "s/$left/\"/; s/$right/\"/; s/$space/ /; s/$dash/-/" pasted.c
builds pasted.c

shown 1 mini-cc "${dash}Wall" pasted.c

iconv -f UTF-8 -t UTF-16 pasted.c >notepad.c
shown 1 mini-cc notepad.c
iconv -f UTF-16 -t "$(advice 'save it as (.*)')" notepad.c >saved.c
builds saved.c

# A whole listing that is indented with no-break spaces is one mistake.
sed "s/ /$space/g" saved.c | sed 1d >indented.c
refuses 'there are more of these' mini-cc -w indented.c
equal "$(grep -c 'error:' stderr)" 1
