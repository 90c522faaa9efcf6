// A state machine, whose turns are threaded, shared and copied.
#include <stdio.h>
enum { START, WORD, NUMBER, STRING, SLASH, COMMENT, STAR, ESCAPE };
__attribute__((noinline)) long scan(const unsigned char *p, const unsigned char *end) {
    int state = START;
    long words = 0, numbers = 0, strings = 0;
    for (; p < end; p++) {
        int c = *p;
        switch (state) {
        case START:
            if (c >= 'a' && c <= 'z')
                state = WORD;
            else if (c >= '0' && c <= '9')
                state = NUMBER;
            else if (c == '"')
                state = STRING;
            else if (c == '/')
                state = SLASH;
            break;
        case WORD:
            if (c < 'a' || c > 'z') {
                words++;
                state = START;
            }
            break;
        case NUMBER:
            if (c < '0' || c > '9') {
                numbers++;
                state = START;
            }
            break;
        case STRING:
            if (c == '\\')
                state = ESCAPE;
            else if (c == '"' || c == '\n') {
                strings++;
                state = START;
            }
            break;
        case ESCAPE: state = STRING; break;
        case SLASH:
            if (c == '*')
                state = COMMENT;
            else
                state = START;
            break;
        case COMMENT:
            if (c == '*')
                state = STAR;
            break;
        case STAR:
            if (c == '/')
                state = START;
            else if (c != '*')
                state = COMMENT;
            break;
        }
    }
    return words + numbers * 3 + strings * 7;
}
int main(void) {
    static const unsigned char t[] = "ab 12 \"x\\y\" /* * */ z9";
    printf("%ld\n", scan(t, t + sizeof t));
}
