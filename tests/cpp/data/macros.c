#define STR(...) #__VA_ARGS__
#define XSTR(...) STR(__VA_ARGS__)
#define CAT(a, b) a ## b
#define XCAT(a, b) CAT(a, b)
#define ID(...) __VA_ARGS__
#define EMPTY
#define NOTHING()

/* Recursion stops, and stays stopped. */
#define self self + 1
#define ping pong a
#define pong ping b
#define call(x) x + call(x)
#define open_call call(call
self ID(ID(self)) ping pong call(call(1)) open_call) (2)
#define twice(a) a * again
#define again(a) twice(a)
twice(2)(9)
#define painted ID(painted
painted)
#define DEFER(f) f NOTHING()
#define count(n) n DEFER(count_again)()(n + 1)
#define count_again() count
ID(ID(count(0)))

/* A call may find its parenthesis anywhere, or not at all. */
#define alias call
alias (3) alias
/* between */ (4) alias + call EMPTY (5) ID(call)(6) ID(call EMPTY (7))

/* Strings. */
STR() STR( a  +
   b ) STR("q\"\n" '\\' L"w") STR(\n) STR(a/**/b) STR(a,b , c) STR(: @)
XSTR(EMPTY a EMPTY+ID( b )EMPTY c) XSTR(ID()ID(x)ID() y) XSTR(CAT(,) a CAT(, b)CAT(c ,))
XSTR(__LINE__) XSTR(self) XSTR(-ID(-)ID(1)ID(e)+)

/* Pasting. */
#define THREE(a, b, c) [a ## b ## c]
#define HASHES # ## #
THREE(1,2,3) THREE(,2,3) THREE(1,,3) THREE(1,2,) THREE(,,) THREE(x y, z w, u v)
CAT(se, lf) CAT(self, self) XCAT(L, "s") CAT(1e, +) CAT(<<, =) CAT(., 5) CAT(%:, %:) XSTR(a HASHES b)
#define WIDE(x) L ## #x
WIDE(wide) CAT(ca, ll)(8)

/* Variadic forms. */
#define LOG(format, ...) log(format, ## __VA_ARGS__)
#define ONLY(...) only(0, ## __VA_ARGS__)
#define NAMED(first, rest...) named(rest, first, #rest)
LOG(a) LOG(a,) LOG(a, self, c) LOG(a, EMPTY) ONLY() ONLY(1) NAMED(1) NAMED(1, 2, (3, 4))
XSTR(LOG(a,b) LOG(a, b))
#define OPT(a, ...) f(a __VA_OPT__(, (__VA_ARGS__)))
#define OPT_PASTE(a, ...) __VA_OPT__(a a ## a) ## z x ## __VA_OPT__(y) ## w
#define OPT_STRING(a, ...) #__VA_OPT__(a##a  a __VA_ARGS__)
#define OPT_EMPTY(...) l __VA_OPT__()/**/__VA_OPT__() ## r
OPT(1) OPT(1, EMPTY) OPT(1, 2, 3) OPT_PASTE(, 1) OPT_PASTE(k, 1) OPT_PASTE(k)
OPT_STRING(m) OPT_STRING(m, self) OPT_EMPTY(1)

/* Tokens that must stay apart. */
#define MINUS -
#define SLASH /
-MINUS MINUS-ID(-)> +EMPTY+ ID(a)ID(b) ID(1).ID(2) ID(0xe)+1 ID(L)"s" /ID(*) SLASH/ /SLASH ID(.)ID(.).
<ID(<)= ID(#)# ID(a/)ID(/b)

/* Lines, and directives among arguments. */
#define HERE __LINE__
#define LINE_OF(x) __LINE__ x
LINE_OF(
   __LINE__
   HERE
) __LINE__
ID(1
#ifdef EMPTY
#undef EMPTY
#define EMPTY full
   EMPTY
#else
   other
#endif
)
__COUNTER__ STR(__COUNTER__) call(__COUNTER__) __COUNTER__ __INCLUDE_LEVEL__ __FILE_NAME__

/* Splices, wherever they fall. */
#de\
fine SPL\
IT\
(x) x+\
+ 1\
2 "a\
b" /\
* comment *\
/ .\
.\
.
SP\
LIT(v) -\
> a\
 b "\\
n" // comment \
still comment
a_name_that_is_rather_longer_than_the_first_window_of\
_the_scanner_and_then_longer_than_the_second_one_too\
_yes
%:define DIGRAPH(a, b) %:a a %:%: b <: :>
DIGRAPH(p, q) $dollar

#define saved 1
#pragma push_macro("saved")
#undef saved
saved
#pragma pop_macro("saved")
saved
#define PRAGMA(x) before _Pragma(#x) after
ID(PRAGMA(pack(push, 2)) end) _Pragma("omit \"a\\b\"") XSTR(_Pragma)

/* Empty arguments leave their spaces behind. */
#define TRAILING(a) x a
#define GLUED(a, ...) a ## , ## __VA_ARGS__
XSTR([TRAILING()]) XSTR([ID(TRAILING())]) XSTR([ID(x NOTHING())]) GLUED(1)
XSTR([ID( NOTHING() )])

/* An argument that is not used still has to end in the right place. */
#define SECOND(a, b) [b]
#define NONE(...) none
#define IF_ANY(...) __VA_OPT__(some)
SECOND(f(1, (2, 3)) + a_name_longer_than_one_block_of_text, 4) SECOND(x ")," L',' 1.e+')', 5)
SECOND(x /* , */ y // )
       z(,\
), 6) NONE(a, (b, c), d) after IF_ANY(NOTHING() x) IF_ANY(NOTHING() NOTHING())
SECOND(x (
#ifdef SECOND
)
#endif
, 7)
