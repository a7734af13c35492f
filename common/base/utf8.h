// Text in any script, from people and files that we do not know.
#pragma once

#include <stdint.h>

enum { JV_NOT_UTF8 = -1 };

// Gives the code of the next character, or JV_NOT_UTF8, and moves on by one byte at least.
int32_t jv_utf8_take(const char **cursor);

// Whether the code is that of a character, and not of a control character.
bool jv_utf8_is_printable(int32_t code);

// Whether all of the text is printable, so that it can neither break a line nor command a terminal.
bool jv_utf8_is_harmless(const char *text);

// Makes it so, with a question mark for each byte that is not.
void jv_utf8_disarm(char *text);
