extern int elsewhere;
int counter = 7;
static short table[4] = {1, 2};
const char *const greeting = "hello";
long zeroed;
_Thread_local int per_thread;
void callback(void);

void (*address(void))(void) {
    return callback;
}

int touch(long index) {
    counter += elsewhere;
    return table[index] + per_thread;
}
