/* <stdalign.h>: alignment. From C23 its names are keywords. */
#ifndef _STDALIGN_H
#define _STDALIGN_H

#if !defined __STDC_VERSION__ || __STDC_VERSION__ < 202311L
#define alignas _Alignas
#define alignof _Alignof
#define __alignas_is_defined 1
#define __alignof_is_defined 1
#endif

#endif
