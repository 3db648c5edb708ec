#include "client/kit/script.h"

#include <stdlib.h>
#include <string.h>

static bool parse_lines(Script *script, Problem *problem) {
    size_t capacity = 0;
    bool needs_server = false;
    int number = 1;
    for (char *rest = script->sources; *rest; number++) {
        char *source = rest;
        char *end = source + strcspn(source, "\r\n");
        rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        ScriptLine line;
        Problem fault;
        if (!script_parse_line(&script->roster, source, script->words + (source - script->sources), &line,
                               &fault)) {
            return problem_set(problem, "%s, line %d: %s", script->name.text, number, fault.text);
        }
        if (line.action == ACTION_NONE) {
            continue;
        }
        if (script->line_count == capacity) {
            capacity = MAX(16, 2 * capacity);
            script->lines = reallocate(script->lines, capacity, sizeof line);
        }
        line.number_in_file = number;
        script->lines[script->line_count++] = line;
        needs_server |= line.action != ACTION_SLEEP;
    }
    return needs_server || problem_set(problem, "%s has no players; begin it with a line such as `ada join`",
                                       script->name.text);
}

Script *script_parse(const char *text, size_t size, const char *name, Problem *problem) {
    if (memchr(text, '\0', size)) {
        problem_set(problem, "%s is UTF-16, or is not text; save it as UTF-8", name);
        return NULL;
    }
    Script *script = allocate(1, sizeof *script);
    text_escape(script->name.text, sizeof script->name.text, name);
    script->sources = memcpy(allocate(size + 1, 1), text, size);
    script->words = allocate(size + 1, 1);
    if (!parse_lines(script, problem)) {
        script_destroy(script);
        return NULL;
    }
    return script;
}

Script *script_load(const char *path, Problem *problem) {
    size_t size;
    char *text = file_read(path, SCRIPT_SIZE_LIMIT, &size, problem);
    Script *script = text ? script_parse(text, size, path, problem) : NULL;
    free(text);
    return script;
}

void script_destroy(Script *script) {
    if (script) {
        free(script->lines);
        free(script->sources);
        free(script->words);
        free(script);
    }
}
