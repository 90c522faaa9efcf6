int main(void) {
    char *word = "cat";
    word[0] = 'b';
    return 0;
}
