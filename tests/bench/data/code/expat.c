#include "expat.h"
#include "slurp.h"

static unsigned long seen;
static void start(void *data, const char *name, const char **attributes) {
    seen += *name + !*attributes;
}
static void text(void *data, const char *characters, int length) {
    seen += length;
}

int main(int argc, char **argv) {
    size_t size;
    char *document = (char *)slurp(argv[1], &size);
    for (int round = 0; round < 30; round++) {
        XML_Parser parser = XML_ParserCreate(NULL);
        XML_SetStartElementHandler(parser, start);
        XML_SetCharacterDataHandler(parser, text);
        if (!XML_Parse(parser, document, size, 1))
            return 1;
        XML_ParserFree(parser);
    }
    printf("%lu\n", seen);
}
