int main(void) {
    int apples = 3
    return apples;
}
