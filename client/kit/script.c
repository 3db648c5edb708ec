#include "client/kit/script.h"

#include "client/kit/script_words.h"
#include "common/world/body.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LONGEST_SECONDS 86400
#define SHOTS_MAX 10000
#define LINE_LIMIT 1000

typedef struct Parser {
    Script *script;
    bool is_present[SCRIPT_PLAYERS_MAX];
    Words words;
    ScriptLine step;
    Problem *problem;
} Parser;

static int find_player(const Script *script, const char *name) {
    char clean[NAME_SIZE];
    text_clean(clean, sizeof clean, name);
    for (size_t i = 0; i < script->player_count; i++) {
        if (text_looks_alike(script->players[i], clean)) {
            return (int)i;
        }
    }
    return NOBODY;
}

static bool take_other(Parser *parser, const char *alternatives) {
    const char *name = words_take(&parser->words);
    parser->step.other = find_player(parser->script, name);
    return parser->step.other != NOBODY ||
           problem_set(parser->problem, "expected %sa player who has joined, not `%s`", alternatives, name);
}

static bool take_seconds(Parser *parser, Micros *duration) {
    double seconds;
    if (!words_take_number(&parser->words, "seconds", 0, LONGEST_SECONDS, &seconds, parser->problem)) {
        return false;
    }
    *duration = llround(seconds * SECOND);
    return true;
}

static bool take_degrees(Parser *parser) {
    double degrees;
    if (!words_take_number(&parser->words, "degrees", -360, 360, &degrees, parser->problem)) {
        return false;
    }
    parser->step.amount = (int)lround(degrees * ANGLE_QUARTER / 90);
    return true;
}

static bool take_text(Parser *parser, const char *what, size_t size) {
    parser->step.text = words_take(&parser->words);
    size_t length = strlen(parser->step.text);
    return (length > 0 && length < size) ||
           problem_set(parser->problem, "expected %s, of 1 to %zu bytes", what, size - 1);
}

static bool parse_join(Parser *parser) {
    return !words_accept(&parser->words, "party") || take_text(parser, "the party's name", NAME_SIZE);
}

static bool parse_walk(Parser *parser) {
    static const char *const ways[] = {"forward", "right", "back", "left"};
    if (words_accept(&parser->words, "to")) {
        parser->step.action = ACTION_WALK_TO;
        parser->step.patience = 6 * SCRIPT_TIMEOUT;
        return words_accept(&parser->words, "goal") || take_other(parser, "`goal` or ");
    }
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        if (words_accept(&parser->words, ways[i])) {
            parser->step.amount = (int)i;
            return take_seconds(parser, &parser->step.duration);
        }
    }
    return problem_set(parser->problem, "expected forward, back, left, right or to after `walk`");
}

static bool parse_aim(Parser *parser) {
    static const char *const points[] = {"east", "south", "west", "north"};
    Words *words = &parser->words;
    if (words_accept(words, "at")) {
        parser->step.action = words_accept(words, "ghost")    ? ACTION_AIM_GHOST
                              : words_accept(words, "hunter") ? ACTION_AIM_HUNTER
                                                              : ACTION_AIM_PLAYER;
        return parser->step.action != ACTION_AIM_PLAYER || take_other(parser, "`ghost`, `hunter` or ");
    }
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        if (words_accept(words, points[i])) {
            parser->step.amount = (int)i * ANGLE_QUARTER;
            return true;
        }
    }
    return take_degrees(parser) ||
           problem_set(parser->problem, "expected `at`, north, south, east, west or degrees after `aim`");
}

static bool parse_fire(Parser *parser) {
    const char *next = words_peek(&parser->words);
    double shots = 1;
    if (*next && strcasecmp(next, "within") != 0 &&
        !words_take_number(&parser->words, "a number of shots", 1, SHOTS_MAX, &shots, parser->problem)) {
        return false;
    }
    parser->step.amount = (int)shots;
    parser->step.patience += parser->step.amount * SECOND / 2;
    return shots == parser->step.amount || problem_set(parser->problem, "shots come in whole numbers");
}

static bool parse_say(Parser *parser) {
    return take_text(parser, "something to say", CHAT_SIZE);
}

static bool take_event(Parser *parser) {
    char known[sizeof parser->problem->text] = "chat";
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        if (words_accept(&parser->words, event_name(kind))) {
            parser->step.amount = (int)kind;
            return true;
        }
        size_t length = strlen(known);
        snprintf(known + length, sizeof known - length, ", %s", event_name(kind));
    }
    return problem_set(parser->problem, "cannot wait for `%s`; there are %s", words_peek(&parser->words),
                       known);
}

static bool parse_wait(Parser *parser) {
    ScriptLine *step = &parser->step;
    words_accept(&parser->words, "for");
    if (words_accept(&parser->words, "chat")) {
        step->action = ACTION_WAIT_CHAT;
        return take_text(parser, "the text to wait for", CHAT_SIZE) &&
               (!words_accept(&parser->words, "from") || take_other(parser, ""));
    }
    step->other = step->player;
    if (!take_event(parser) || (words_accept(&parser->words, "from") && !take_other(parser, ""))) {
        return false;
    }
    EventKind kind = (EventKind)step->amount;
    return step->other == step->player || event_audience(kind) == AUDIENCE_SQUAD ||
           problem_set(parser->problem, "nobody is told of another player's `%s`; let %s wait for it",
                       event_name(kind), parser->script->players[step->other]);
}

static const struct {
    const char *word;
    ScriptAction action;
    bool (*parse)(Parser *parser);
} verbs[] = {
    {"join", ACTION_JOIN, parse_join},       {"walk", ACTION_WALK, parse_walk},
    {"turn", ACTION_TURN, take_degrees},     {"aim", ACTION_FACE, parse_aim},
    {"fire", ACTION_FIRE, parse_fire},       {"reload", ACTION_RELOAD, NULL},
    {"say", ACTION_SAY, parse_say},          {"mark", ACTION_MARK, NULL},
    {"restart", ACTION_RESTART, NULL},       {"leave", ACTION_LEAVE, NULL},
    {"wait", ACTION_WAIT_EVENT, parse_wait},
};

static bool add_player(Parser *parser, const char *name) {
    Script *script = parser->script;
    if (script->player_count == SCRIPT_PLAYERS_MAX) {
        return problem_set(parser->problem, "a script may have at most %d players", SCRIPT_PLAYERS_MAX);
    }
    char *clean = script->players[script->player_count];
    text_clean(clean, NAME_SIZE, name);
    parser->step.player = (int)script->player_count++;
    return (*clean && strlen(name) < NAME_SIZE) ||
           problem_set(parser->problem, "a name takes 1 to %d bytes", NAME_SIZE - 1);
}

static bool cast(Parser *parser, const char *name) {
    ScriptLine *step = &parser->step;
    bool joins = step->action == ACTION_JOIN;
    step->player = find_player(parser->script, name);
    if (joins == (step->player != NOBODY && parser->is_present[step->player])) {
        return problem_set(parser->problem, "`%s` %s", name,
                           joins ? "has joined already" : "is not in the game; a line must join them first");
    }
    if (step->player == NOBODY && !add_player(parser, name)) {
        return false;
    }
    parser->is_present[step->player] = step->action != ACTION_LEAVE;
    return true;
}

static bool parse_action(Parser *parser) {
    Words *words = &parser->words;
    if (words_accept(words, "sleep")) {
        parser->step.action = ACTION_SLEEP;
        return take_seconds(parser, &parser->step.duration);
    }
    const char *name = words_take(words);
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (words_accept(words, verbs[i].word)) {
            parser->step.action = verbs[i].action;
            return cast(parser, name) && (!verbs[i].parse || verbs[i].parse(parser)) &&
                   (!words_accept(words, "within") || take_seconds(parser, &parser->step.patience));
        }
    }
    return problem_set(
        parser->problem,
        "`%s` is no action; a line is `sleep SECONDS`, or a player's name and then join, walk, "
        "turn, aim, fire, reload, say, mark, restart, leave or wait",
        words->count > 1 ? words_peek(words) : name);
}

static bool parse_line(Parser *parser, char *source, int line) {
    Script *script = parser->script;
    source = text_trim(source);
    if (!text_is_plain_line(source)) {
        return problem_set(parser->problem, "this line is not plain UTF-8; save the file as UTF-8");
    }
    if (strlen(source) > LINE_LIMIT) {
        return problem_set(parser->problem, "this line is longer than %d bytes", LINE_LIMIT);
    }
    char *copy = memcpy(script->words + (source - script->sources), source, strlen(source));
    if (!words_split(&parser->words, copy, parser->problem)) {
        return false;
    }
    if (parser->words.count == 0) {
        return true;
    }
    parser->step = (ScriptLine){.line = line,
                                .source = source,
                                .player = NOBODY,
                                .other = NOBODY,
                                .patience = SCRIPT_TIMEOUT,
                                .text = ""};
    if (!parse_action(parser)) {
        return false;
    }
    script->steps[script->step_count++] = parser->step;
    return parser->words.taken == parser->words.count ||
           problem_set(parser->problem, "did not expect `%s`; text with spaces goes in quotes",
                       words_peek(&parser->words));
}

static bool parse_lines(Script *script, Problem *problem) {
    Problem fault;
    Parser parser = {.script = script, .problem = &fault};
    int line = 1;
    for (char *rest = script->sources; *rest; line++) {
        char *source = rest;
        char *end = source + strcspn(source, "\r\n");
        rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        if (!parse_line(&parser, source, line)) {
            return problem_set(problem, "%s, line %d: %s", script->name.text, line, fault.text);
        }
    }
    return script->player_count > 0 ||
           problem_set(problem, "%s has no players; begin it with a line such as `ada join`",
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
    script->steps = allocate(size / sizeof "a fire" + 1, sizeof(ScriptLine));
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
        free(script->steps);
        free(script->sources);
        free(script->words);
        free(script);
    }
}
