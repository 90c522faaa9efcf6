# Two headers include each other, so one of them is read before the other has declared anything.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

guarded() {
    printf '#ifndef %s\n#define %s\n%b\n#endif\n' "$1" "$1" "$2"
}
team='#include "player.h"\ntypedef struct Team { Player *captain; } Team;'
player='#include "team.h"\ntypedef struct Player { Team *team; } Player;'
guarded TEAM_H "$team" >team.h
guarded PLAYER_H "$player" >player.h
printf '#include "team.h"\nint main(void) { return 0; }\n' >league.c
shown 1 mini-cc league.c
guarded PLAYER_H 'struct Team;\ntypedef struct Player { struct Team *team; } Player;' >player.h
builds league.c

# The same under #pragma once, and for a struct that is used whole.
printf '#pragma once\n%b\n' "$team" >team.h
printf '#pragma once\n%b\n' "$player" >player.h
refuses 'include each other' mini-cc league.c
sed -i 's/Team \*team/struct Team team/' player.h
refuses 'include each other' mini-cc league.c

# A circle is not blamed for a name that neither header has.
sed -i 's/struct Team team/Coach *coach/' player.h
refuses "unknown type name 'Coach'" mini-cc league.c
lacks stderr 'include each other'
