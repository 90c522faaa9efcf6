# A module as version 2 of the format describes it. Objects like this exist, and must link and be
# checked in every later release: never regenerate this file.
	.data
	.globl	uses
uses:	.quad	names, origin, total, wave, area, old, each
	.section	.note.GNU-stack,"",@progbits
	.section	.mini.types,"e"
	.string16 "mini types 2"
	.string16 "file stored.c"
	.string16 "uses names [2]K*Kc 1:5 1:20:main const char *const names[2]"
	.string16 "uses origin {s,point,32,3227367f} 1:6 1:20:main"
	.string16 "uses total {u,number,8,636a531b} 1:7 1:20:main"
	.string16 "uses wave VCf 1:8 1:20:main volatile _Complex float wave"
	.string16 "uses area (*{s,point,32,3227367f}{e,colour}j.)i 1:9 1:20:main"
	.string16 "uses old (id)l 1:10 1:20:main"
	.string16 "uses each (*(-)i*[3]y)v 1:11 1:20:main void each(int (*)(), unsigned long long (*)[3])"
