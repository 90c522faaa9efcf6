int main(void) {
    __asm__("movl %eax, %rbx");
    return 0;
}
