#include "common/crypto/stored_text.h"

#include "common/base/util.h"
#include "common/os/file.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static char *after(char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

char *stored_text_read(const char *path, const char *kind, int version, size_t limit, Problem *problem) {
    size_t size;
    char *text = file_read(path, limit, &size, problem);
    if (!text) {
        return NULL;
    }
    char *unmarked = after(text, BYTE_ORDER_MARK);
    char *rest = after(unmarked ? unmarked : text, kind);
    long found = rest && strlen(text) == size ? strtol(rest, &rest, 10) : 0;
    if (found >= 1 && found <= version) {
        size_t length = strlen(rest);
        memmove(text, rest, length + 1);
        memory_wipe(text + length, size - length);
        return text;
    }
    if (found > version) {
        problem_set(problem, "%s is from a newer release of Gloam; upgrade to use it", path);
    } else {
        problem_set(problem, "%s is damaged, or is not a %s file; restore it from a backup, or move it away",
                    path, kind);
    }
    memory_wipe(text, size);
    free(text);
    return NULL;
}
