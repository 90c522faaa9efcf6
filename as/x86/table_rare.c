// Small sets of instructions that few programs use, and that have neither VEX nor EVEX.
// lib/x86/table.h explains the notation.
#include "as/x86/form.h"

// clang-format off

// In 3DNow! the last byte names the operation.
#define NOW(name, operation) {name, "P,Qq", "0f 0f /r " operation}

// The register holds an address.
#define STORE_64_BYTES(name, prefix)                          \
    {name, "Gq,M", prefix " 0f 38 f8 /r addressed =-"},       \
    {name, "Gd,M", prefix " 0f 38 f8 /r a32 addressed =-"},   \
    {name, "Gw,M", prefix " 0f 38 f8 /r a16 addressed =-"}

const Row RARE_ROWS[] = {
    // AMD's 3DNow! and SSE4a.
    {"femms", "", "0f 0e"},
    NOW("pi2fw", "0c"),   NOW("pi2fd", "0d"),    NOW("pf2iw", "1c"),    NOW("pf2id", "1d"),
    NOW("pfnacc", "8a"),  NOW("pfpnacc", "8e"),  NOW("pfacc", "ae"),    NOW("pfadd", "9e"),
    NOW("pfsub", "9a"),   NOW("pfsubr", "aa"),   NOW("pfmul", "b4"),    NOW("pmulhrw", "b7"),
    NOW("pfcmpge", "90"), NOW("pfcmpgt", "a0"),  NOW("pfcmpeq", "b0"),  NOW("pfmin", "94"),
    NOW("pfmax", "a4"),   NOW("pfrcp", "96"),    NOW("pfrcpit1", "a6"), NOW("pfrcpit2", "b6"),
    NOW("pfrsqrt", "97"), NOW("pfrsqit1", "a7"), NOW("pswapd", "bb"),   NOW("pavgusb", "bf"),
    {"movntss", "Md,Vdq", "f3 0f 2b /r"},
    {"movntsd", "Mq,Vdq", "f2 0f 2b /r"},
    {"extrq", "Vdq,Udq", "66 0f 79 /r"},
    {"insertq", "Vdq,Udq", "f2 0f 79 /r"},
    {"extrq", "Udq,Ib,Ib", "66 0f 78 /0"},
    {"insertq", "Vdq,Udq,Ib,Ib", "f2 0f 78 /r"},

    // Encryption with keys that stay in the processor.
    {"loadiwkey", "Vdq,Udq", "f3 0f 38 dc /r"},
    {"encodekey128", "Gd,Rd", "f3 0f 38 fa /r =-"},
    {"encodekey256", "Gd,Rd", "f3 0f 38 fb /r =-"},
    {"aesenc128kl", "Vdq,M", "f3 0f 38 dc /r"},
    {"aesdec128kl", "Vdq,M", "f3 0f 38 dd /r"},
    {"aesenc256kl", "Vdq,M", "f3 0f 38 de /r"},
    {"aesdec256kl", "Vdq,M", "f3 0f 38 df /r"},
    {"aesencwide128kl", "M", "f3 0f 38 d8 /0"},
    {"aesdecwide128kl", "M", "f3 0f 38 d8 /1"},
    {"aesencwide256kl", "M", "f3 0f 38 d8 /2"},
    {"aesdecwide256kl", "M", "f3 0f 38 d8 /3"},

    // VIA's PadLock.
    {"xstore", "", "0f a7 c0 rep"},
    {"xstorerng", "", "0f a7 c0 rep"},
    {"xcryptecb", "", "f3 0f a7 c8 rep"},
    {"xcryptcbc", "", "f3 0f a7 d0 rep"},
    {"xcryptctr", "", "f3 0f a7 d8 rep"},
    {"xcryptcfb", "", "f3 0f a7 e0 rep"},
    {"xcryptofb", "", "f3 0f a7 e8 rep"},
    {"montmul", "", "f3 0f a6 c0 rep"},
    {"xsha1", "", "f3 0f a6 c8 rep"},
    {"xsha256", "", "f3 0f a6 d0 rep"},

    // Checks of bounds (MPX).
    {"bndmk", "bG,M", "f3 0f 1b /r addressed"},
    {"bndmov", "bG,bE", "66 0f 1a /r addressed"},
    {"bndmov", "bE,bG", "66 0f 1b /r addressed"},
    {"bndcl", "bG,Ea", "f3 0f 1a /r addressed =-"},
    {"bndcu", "bG,Ea", "f2 0f 1a /r addressed =-"},
    {"bndcn", "bG,Ea", "f2 0f 1b /r addressed =-"},
    {"bndldx", "bG,M", "0f 1a /r addressed"},
    {"bndstx", "M,bG", "0f 1b /r addressed"},

    // Atomic operations, and stores to devices.
    {"aadd", "My,Gy", "0f 38 fc /r =-"},
    {"aand", "My,Gy", "66 0f 38 fc /r =-"},
    {"aor", "My,Gy", "f2 0f 38 fc /r =-"},
    {"axor", "My,Gy", "f3 0f 38 fc /r =-"},
    STORE_64_BYTES("movdir64b", "66"),
    STORE_64_BYTES("enqcmd", "f2"),
    STORE_64_BYTES("enqcmds", "f3"),

    // Interrupts between programs, tracing, and hints.
    {"uiret", "", "f3 0f 01 ec only64"},
    {"testui", "", "f3 0f 01 ed only64"},
    {"clui", "", "f3 0f 01 ee only64"},
    {"stui", "", "f3 0f 01 ef only64"},
    {"senduipi", "Rq", "f3 0f c7 /6 only64 =-"},
    {"ptwrite", "Ey", "f3 0f ae /4"},
    {"xsusldtrk", "", "f2 0f 01 e8"},
    {"xresldtrk", "", "f2 0f 01 e9"},
    {"prefetchit0", "M", "0f 18 /7 only64"},
    {"prefetchit1", "M", "0f 18 /6 only64"},
    {"hreset", "Ib", "f3 0f 3a f0 c0"},

    // Enclaves, confidential machines and their keys.
    {"getsec", "", "0f 37"},
    {"encls", "", "0f 01 cf"},
    {"enclu", "", "0f 01 d7"},
    {"enclv", "", "0f 01 c0"},
    {"pconfig", "", "0f 01 c5"},
    {"tdcall", "", "66 0f 01 cc"},
    {"seamret", "", "66 0f 01 cd only64"},
    {"seamops", "", "66 0f 01 ce only64"},
    {"seamcall", "", "66 0f 01 cf only64"},
    {"wrmsrns", "", "0f 01 c6"},
    {"wrmsrlist", "", "f3 0f 01 c6 only64"},
    {"rdmsrlist", "", "f2 0f 01 c6 only64"},
    {"skinit", "", "0f 01 de"},
    {"skinit", "Ad", "0f 01 de =-"},
    {"vmgexit", "", "f3 0f 01 d9"},
    {"mcommit", "", "f3 0f 01 fa"},
    AT_ACCUMULATOR("invlpgb", ",ECX,EDX", "0f 01 fe"),
    {"tlbsync", "", "0f 01 ff"},
    AT_ACCUMULATOR("psmash", "", "f3 0f 01 ff only64"),
    AT_ACCUMULATOR("pvalidate", ",ECX,EDX", "f2 0f 01 ff"),
    AT_ACCUMULATOR("rmpupdate", ",RCX", "f2 0f 01 fe only64"),
    AT_ACCUMULATOR("rmpadjust", ",RCX,RDX", "f3 0f 01 fe only64"),
    AT_ACCUMULATOR("rmpquery", ",RCX,RDX", "f3 0f 01 fd only64"),
    {"", "", ""},
};
