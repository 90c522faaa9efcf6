# __builtin_apply and its kin, here and on the other targets.
# shellcheck source=/dev/null
source "$HERE/data/programs.sh"
# shellcheck source=tests/cross/data/targets.sh
source "$HERE/../cross/data/targets.sh"
passes apply
passes apply -fstack-protector-all -fzero-call-used-regs=all -flto

check_target() {
    ours -w -O2 "$HERE/data/apply.c" -o program
    emulate ./program
}
for_each_target check_target
