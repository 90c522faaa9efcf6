/* options: -Wall -Wextra */
#define IS(word, text) ((word) == (text))
#define UNUSED(x) ((void)(x))
#define CHECK(x) if (x) n++

int marks(const char *word) {
    int first, second, third, n;
    n = (UNUSED(first), UNUSED(second), 1);
    (void)third, n++;
    CHECK(marks);
    return n + IS(word, "all") + (word == "any"); /* warning: compares addresses */
}

const char *escapes_for_old_tools = "\(\{\[\%";
