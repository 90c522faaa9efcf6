/* options: -Wall -Wextra -Wshadow */
static int idle;                       /* warning: unused variable 'idle' */
static void spare(void) {}             /* warning: unused function 'spare' */
static inline void helper(void) {}
__attribute__((used)) static int kept;
int global;
int strlen(int);                       /* warning: the library function 'strlen' */
void early(struct late *p);            /* warning: not visible outside it */
int bare[];                            /* warning: assumed to have one element */
void main(void) {}                     /* warning: should return 'int' */

int f(int used, int ignored,           /* warning: unused parameter 'ignored' */
      int excused __attribute__((unused))) {
    int never;                         /* warning: unused variable 'never' */
    int written;                       /* warning: set but never used */
    int global = 1;                    /* warning: shadows an outer declaration */
    int measured;
    written = 1;
    {
        int used = sizeof measured;    /* warning: shadows a parameter */
        global += used;
    }
nowhere:                               /* warning: unused label 'nowhere' */
    return used + global;
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-variable"
void quiet(void) { int a; }
static int decided_at_the_end;
#pragma GCC diagnostic error "-Wunused-variable"
void loud(void) { int a; }             /* error: unused variable 'a' */
#pragma GCC diagnostic pop
void usual(void) { int a; }            /* warning: unused variable 'a' */
#pragma unheard_of                     /* warning: this pragma is unknown */
#pragma pack(3)                        /* warning: this pragma is malformed */
