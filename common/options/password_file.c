#include "common/options/password_file.h"

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/os/file.h"

#include <stdlib.h>
#include <string.h>

#define PASSWORD_FILE_LIMIT 4096

static bool take_password(char *text, size_t length, char *password, size_t size, Problem *problem) {
    if (strlen(text) != length || !text_is_utf8(text)) {
        return problem_set(problem, "is UTF-16 or another encoding; save it as UTF-8");
    }
    const char *line = text_trim(text);
    if (!*line) {
        return problem_set(problem, "is empty; write the password in it");
    }
    if (!text_is_plain_line(line)) {
        return problem_set(problem, "must hold only the password, on one line");
    }
    if (strlen(line) >= size) {
        return problem_set(problem, "holds a password longer than the limit of %zu bytes", size - 1);
    }
    text_copy(password, size, line);
    return true;
}

bool password_file_read(const char *path, char *password, size_t size, Problem *problem) {
    size_t length;
    char *text = file_read(path, PASSWORD_FILE_LIMIT, &length, problem);
    if (!text) {
        return false;
    }
    bool good = take_password(text, length, password, size, problem) ||
                problem_set(problem, "the password file %s %s", path, problem->text);
    memory_wipe(text, length);
    free(text);
    return good;
}
