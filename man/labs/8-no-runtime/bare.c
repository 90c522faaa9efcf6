long write_bytes(int descriptor, const char *bytes, long count);

int main(void) {
    static const char message[] = "No library was used.\n";
    write_bytes(1, message, sizeof message - 1);
    return 7;
}
