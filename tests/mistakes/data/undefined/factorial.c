int main(void) {
    int product = 1;
    for (int n = 1; n <= 13; n++)
        product *= n;
    return product == 0;
}
