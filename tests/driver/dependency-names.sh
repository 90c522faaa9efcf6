# The driver names the dependency file and its target as gcc does.
touch a.c
plan() { mini-cc -### "$@" 2>&1 | grep mini-cpp >cpp; }
plan -MD -c a.c
has cpp ' -MF a\.d '
lacks cpp -MQ
plan -MMD -c a.c -o v1.0/b.lo
has cpp ' -MF v1\.0/b\.d -MQ v1\.0/b\.lo '
plan -MD -MT chosen -MF chosen.d -c a.c -o b.o
lacks cpp -MQ 'b\.d'
plan -Wp,-MMD,.a.d -c a.c
has cpp ' -MMD -MF \.a\.d '
plan -MM a.c -o rules
has cpp ' -MM a\.c -o rules$'
