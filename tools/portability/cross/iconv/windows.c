// Debian 12 has no libiconv for MinGW. This stands for it under Wine, with the encodings that the
// tests use. It writes only UTF-8, and only of characters below U+0100.
#include <string.h>

#include "iconv.h"

typedef struct {
  const char* name;
  size_t bytes;     // Of a character.
  size_t low_byte;  // Where its least byte lies.
} Encoding;

static Encoding encodings[] = {
    {"latin1", 1, 0}, {"UTF-16LE", 2, 0}, {"UTF-16BE", 2, 1}, {"UTF-32LE", 4, 0}};

iconv_t iconv_open(const char* to, const char* from) {
  for (size_t i = 0; i < sizeof encodings / sizeof *encodings; ++i) {
    if (strcmp(to, "UTF-8") == 0 && strcmp(from, encodings[i].name) == 0) return &encodings[i];
  }
  return (iconv_t)-1;
}

size_t iconv(iconv_t converter, char** from, size_t* unread, char** to, size_t* unused) {
  const Encoding* encoding = converter;
  const char* start = *to;
  for (; *unread >= encoding->bytes; *unread -= encoding->bytes, *from += encoding->bytes) {
    const unsigned char code = (unsigned char)(*from)[encoding->low_byte];
    if (code >= 0x80) *(*to)++ = (char)(0xc0 | code >> 6);
    *(*to)++ = (char)(code >= 0x80 ? 0x80 | (code & 0x3f) : code);
  }
  *unused -= (size_t)(*to - start);
  return *unread == 0 ? 0 : (size_t)-1;
}

int iconv_close(iconv_t converter) {
  (void)converter;
  return 0;
}
