/* options: -std=c23 */
int none();
int i = sizeof none(1);                /* error: too many arguments */
missing;                               /* error: needs a type */
constexpr int a;                       /* error: needs an initializer */
constexpr int b = i;                   /* error: must be a constant */
constexpr unsigned c = -1;             /* error: cannot hold exactly */
constexpr float d = 0.1;               /* error: cannot hold exactly */
struct narrow { int bits : 3; };
constexpr struct narrow e = {4};       /* error: cannot hold exactly */
enum : unsigned char { E = 256 };      /* error: does not fit */
enum : float { F };                    /* error: standard integer type */
enum fixed : short;
enum fixed : long { G };               /* error: another underlying type */
_BitInt(1) h;                          /* error: do not go together */
_BitInt(65536) j;                      /* error: only widths from 1 to 65535 */
typeof(nullptr) k = 1;                 /* error: incompatible types */
int l = nullptr;                       /* error: incompatible types */

void f(void) {
    undeclared();                      /* error: 'undeclared' is not declared */
    auto m;                            /* error: can be inferred only */
    auto n = 1, o = 2;                 /* error: only one name at a time */
    nullptr < nullptr;                 /* error: invalid operands */
}
