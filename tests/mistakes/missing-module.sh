# A module is left off the command.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

write_shapes
shown 1 mini-cc main.c
builds main.c "$(advice 'add ([a-z.]*) to')"

mini-cc -c main.c area.c
shown 1 mini-cc main.o
builds main.o "$(advice 'add ([a-z.]*) to')"

mini-ar rcs libshapes.a area.o
rm area.o
refuses 'libshapes.a\(area.o\)' mini-cc main.o
builds main.o "$(advice 'add ([a-z.]*) to')"
rm libshapes.a

# A source file is named only if it surely has the definition, and could be linked.
while read -r text; do
    printf '%b\n' "$text" >area.c
    refuses "undefined reference to 'area'" mini-cc main.c
    lacks stderr area.c
done <<'END'
int area(int side);
static int area(int side) { return side; }
static int area(int); int area(int side) { return side; }
/* int area(int side) { return side; } */
const char *text = "; int area(int side) {}";
#if 0\nint area(int side) { return side; }\n#endif
#define AREA \\\nint area(int side) { return side; }
struct area; extern int area; int *p = &area;
int twice(int side) { int area = side; return 2 * area; }
int area(int side) { return side; } int main(void) { return 0; }
END
printf 'static int one(void) { return 1; }\r\nint\r\narea (int side)\r\n{ return one(); }' >area.c
refuses 'add area.c' mini-cc main.c
