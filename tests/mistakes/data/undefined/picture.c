int main(void) {
    int pixels[4000][3000];
    pixels[0][0] = 0;
    return pixels[0][0];
}
