/* An answer to an admin is made once, as a JSON object. This is its form for people. */
#pragma once

#include <jansson.h>

/* A `message` or `error` is shown alone. Otherwise each member is a line, or a table if it is a list of
 * objects. For the caller to free; it has no final newline. */
char *reply_text(json_t *reply);
