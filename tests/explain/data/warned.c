int calls;
int nowhere(int value);

int main(void) {
    int unused;
#ifdef CALLS_NOTHING
    return nowhere(1);
#endif
    return 0;
}
