#include "client/desktop/play/journal_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool set_aside(const Profile *profile, const char *path, const char *fault, Problem *warning) {
    Path kept = path_unused(path_with_suffix(path, ".damaged").text);
    if (profile->is_guest || !file_rename(path, kept.text)) {
        return problem_set(warning, "%s is damaged (%s), so it is left as it is", path, fault);
    }
    problem_set(warning, "%s was damaged (%s), so a new one is begun. The old one is kept as %s", path, fault,
                kept.text);
    return true;
}

bool journal_file_load(const JournalFormat *format, const Profile *profile, const char *path, void *subject,
                       Problem *warning) {
    if (!file_exists(path)) {
        return !profile->is_guest;
    }
    size_t size;
    char *text = file_read(path, format->limit, &size, warning);
    if (!text) {
        return false;
    }
    size_t mark = strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
    json_error_t error;
    json_t *root = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &error);
    Problem fault = {"a field is missing, or has the wrong kind of value"};
    if (!root) {
        problem_set(&fault, "line %d: %s", error.line, error.text);
    }
    free(text);
    const char *name = "";
    json_int_t version = 0;
    bool is_ours = json_unpack(root, "{ss sI}", "format", &name, "version", &version) == 0 &&
                   strcmp(name, format->name) == 0 && version >= 1;
    bool is_newer = is_ours && version > format->version;
    bool is_read = is_ours && !is_newer && format->read(root, subject);
    json_decref(root);
    if (is_newer) {
        return problem_set(warning, "%s is from a newer release of Gloam, so it is left as it is", path);
    }
    return is_read ? !profile->is_guest : set_aside(profile, path, fault.text, warning);
}

void journal_file_save(const JournalFormat *format, const char *path, json_t *fields, Problem *warning) {
    json_t *root = json_pack("{ss si}", "format", format->name, "version", format->version);
    json_object_update(root, fields);
    json_decref(fields);
    char *text = json_dumps(root, 0);
    json_decref(root);
    Problem problem;
    if (strlen(text) > format->limit) {
        problem_set(warning, "%s is full, so nothing more is added to it", path);
    } else if (!file_replace(path, text, strlen(text), &problem)) {
        *warning = problem;
    }
    free(text);
}

json_t *journal_seed_json(uint64_t seed) {
    return json_sprintf("%" PRIu64, seed);
}

bool journal_seed_parse(const char *text, uint64_t *seed) {
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    return text[0] && !text[strspn(text, "0123456789")] && errno == 0;
}
