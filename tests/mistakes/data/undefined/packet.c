int main(void) {
    _Alignas(4) unsigned char packet[8] = {1, 2};
    int length = *(int *)(packet + 1);
    return length != 2;
}
