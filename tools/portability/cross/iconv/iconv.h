// POSIX's iconv, for the cross builds, whose toolchains come without it.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void* iconv_t;

iconv_t iconv_open(const char* to, const char* from);
size_t iconv(iconv_t converter, char** from, size_t* unread, char** to, size_t* unused);
int iconv_close(iconv_t converter);

#ifdef __cplusplus
}
#endif
