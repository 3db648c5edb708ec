/* The grammar of one line. */
#include "client/kit/script.h"
#include "client/kit/script_words.h"
#include "client/tools/output.h"
#include "common/net/impairment.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_SECONDS 86400
#define SHOTS_MAX 10000
#define WALKING_TIMEOUT (60 * SECOND)
#define ADMIN_TIMEOUT (60 * SECOND)
#define PLAYING_TIMEOUT (600 * SECOND)

typedef struct Parser {
    ScriptRoster *roster;
    char *buffer; /* What the words point into. */
    Words words;
    ScriptLine *line;
    Problem *problem;
} Parser;

int script_roster_find(const ScriptRoster *roster, const char *name) {
    char clean[NAME_SIZE];
    for (size_t i = 0; i < roster->count; i++) {
        if (strcmp(roster->names[i], name) == 0) {
            return (int)i;
        }
    }
    text_clean(clean, sizeof clean, name);
    for (size_t i = 0; i < roster->count; i++) {
        if (text_looks_alike(roster->names[i], clean)) {
            return (int)i;
        }
    }
    return NOBODY;
}

static bool has_more(const Parser *parser) {
    return parser->words.taken < parser->words.count && !words_match(words_peek(&parser->words), "within");
}

/* Joins the words up to `within` with single spaces, where the first of them stands. */
static char *take_rest(Parser *parser) {
    char *start = parser->buffer + (parser->words.items[parser->words.taken] - parser->buffer);
    char *end = start;
    while (has_more(parser)) {
        const char *word = words_take(&parser->words);
        size_t length = strlen(word);
        memmove(end, word, length);
        end += length;
        *end++ = ' ';
    }
    end[-1] = '\0';
    return start;
}

static bool take_other(Parser *parser, const char *alternatives) {
    const char *name = words_take(&parser->words);
    parser->line->other = script_roster_find(parser->roster, name);
    return parser->line->other != NOBODY ||
           problem_set(parser->problem, "expected %sa player who has joined, not `%s`", alternatives, name);
}

/* A player, or a kind of thing. A player's name wins over a kind's, but not over the two general words. */
static bool take_target(Parser *parser, const char *alternatives) {
    SightingFilter *filter = &parser->line->filter;
    filter->category = words_accept(&parser->words, "ghost")    ? CATEGORY_GHOST
                       : words_accept(&parser->words, "hunter") ? CATEGORY_ENEMY
                                                                : CATEGORY_NONE;
    const char *word = words_peek(&parser->words);
    if (filter->category || script_roster_find(parser->roster, word) != NOBODY) {
        return filter->category || take_other(parser, "");
    }
    Problem kinds = {""};
    for (ThingKind kind = THING_NONE + 1; kind < THING_KIND_COUNT; kind++) {
        if (words_accept(&parser->words, thing_row(kind)->name)) {
            filter->kind = kind;
            return true;
        }
        words_list(&kinds, thing_row(kind)->name);
    }
    return problem_set(
        parser->problem,
        "expected %sa player who has joined or a kind of thing, not `%s`; the kinds are ghost, "
        "hunter, %s",
        alternatives, word, kinds.text);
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
    parser->line->amount = (int)lround(degrees * ANGLE_QUARTER / 90);
    return true;
}

static bool take_text(Parser *parser, const char *what, size_t size) {
    parser->line->text = words_take(&parser->words);
    size_t length = strlen(parser->line->text);
    return (length > 0 && length < size) ||
           problem_set(parser->problem, "expected %s, of 1 to %zu bytes", what, size - 1);
}

/* Sets the line's amount to the number of the choice that the word names. */
static bool choose(Parser *parser, const char *word, const char *(*choice)(int number), int first,
                   const char *what) {
    Problem known = {""};
    for (int number = first; choice(number); number++) {
        if (words_match(word, choice(number))) {
            parser->line->amount = number;
            return true;
        }
        words_list(&known, choice(number));
    }
    return problem_set(parser->problem, "`%s` is no %s; there are %s", word, what, known.text);
}

static bool parse_join(Parser *parser) {
    Words *words = &parser->words;
    if (words_accept(words, "party") && !take_text(parser, "the party's name", NAME_SIZE)) {
        return false;
    }
    parser->line->joins_anyway = words_accept(words, "anyway");
    parser->line->is_negated = words_accept(words, "refused");
    return !parser->line->is_negated || choose(parser, words_take(words), field_disconnect_choice,
                                               DISCONNECT_NONE + 1, "reason for a refusal");
}

static bool parse_watch(Parser *parser) {
    parser->line->role = ROLE_SPECTATOR;
    return parse_join(parser);
}

static bool parse_party(Parser *parser, PartyAction action) {
    ScriptLine *line = parser->line;
    line->amount = (int)action;
    if (party_action_needs_name(action)) {
        if (!take_text(parser, "a player's name", NAME_SIZE)) {
            return false;
        }
        line->other = script_roster_find(parser->roster, line->text);
    }
    line->is_negated = words_accept(&parser->words, "refused");
    return true;
}

static bool parse_walk(Parser *parser) {
    static const char *const ways[] = {"forward", "right", "back", "left"};
    if (words_accept(&parser->words, "to")) {
        parser->line->action = ACTION_WALK_TO;
        parser->line->timeout = WALKING_TIMEOUT;
        parser->line->filter.may_be_hidden = true;
        if (words_accept(&parser->words, "goal")) {
            return true;
        }
        return script_roster_find(parser->roster, words_peek(&parser->words)) != NOBODY
                   ? take_other(parser, "")
                   : take_target(parser, "`goal`, ");
    }
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        if (words_accept(&parser->words, ways[i])) {
            parser->line->amount = (int)i;
            return take_seconds(parser, &parser->line->duration);
        }
    }
    return problem_set(parser->problem, "expected forward, back, left, right or to after `walk`");
}

static bool parse_aim(Parser *parser) {
    static const char *const points[] = {"east", "south", "west", "north"};
    if (words_accept(&parser->words, "at")) {
        parser->line->action = ACTION_AIM_AT;
        parser->line->filter.can_be_shot = true;
        return take_target(parser, "");
    }
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        if (words_accept(&parser->words, points[i])) {
            parser->line->amount = (int)i * ANGLE_QUARTER;
            return true;
        }
    }
    return take_degrees(parser) ||
           problem_set(parser->problem, "expected `at`, north, south, east, west or degrees after `aim`");
}

static bool parse_fire(Parser *parser) {
    double shots = 1;
    if (has_more(parser) &&
        !words_take_number(&parser->words, "a number of shots", 1, SHOTS_MAX, &shots, parser->problem)) {
        return false;
    }
    parser->line->amount = (int)shots;
    parser->line->timeout += parser->line->amount * SECOND / 2;
    return shots == parser->line->amount || problem_set(parser->problem, "shots come in whole numbers");
}

static bool parse_hold(Parser *parser) {
    static const struct {
        const char *word;
        size_t offset;
    } keys[] = {{"shutter", offsetof(Controls, shutter)},
                {"sprint", offsetof(Controls, sprint)},
                {"use", offsetof(Controls, use)},
                {"ability", offsetof(Controls, ability)},
                {"fire", offsetof(Controls, fire)}};
    Problem known = {""};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (words_accept(&parser->words, keys[i].word)) {
            parser->line->amount = (int)keys[i].offset;
            return true;
        }
        words_list(&known, keys[i].word);
    }
    return problem_set(parser->problem, "expected one of %s", known.text);
}

static bool parse_release(Parser *parser) {
    parser->line->is_negated = true;
    return parse_hold(parser);
}

static bool parse_use(Parser *parser) {
    return !has_more(parser) || take_seconds(parser, &parser->line->duration);
}

static bool parse_refusal(Parser *parser) {
    parser->line->is_negated = words_accept(&parser->words, "refused");
    return true;
}

static bool parse_choose(Parser *parser) {
    char word[NAME_SIZE];
    text_copy(word, sizeof word, words_take(&parser->words));
    text_to_lower(word);
    char *end;
    long place = strtol(word, &end, 10);
    parser->line->amount = !*end && place >= 1 && place <= OFFER_CARDS ? (int)place : 0;
    parser->line->filter.kind = thing_named(word);
    return parser->line->amount || parser->line->filter.kind ||
           problem_set(parser->problem,
                       "expected a card's name, or its place from 1 to %d, not `%s`; `gloam-server content` "
                       "lists the names",
                       OFFER_CARDS, word);
}

static bool parse_say(Parser *parser) {
    bool has_text = take_text(parser, "something to say", CHAT_SIZE);
    parser->line->is_negated = words_accept(&parser->words, "refused");
    return has_text;
}

static const char *event_choice(int number) {
    return number < EVENT_KIND_COUNT ? event_name((EventKind)number) : NULL;
}

static bool take_source(Parser *parser) {
    if (!words_accept(&parser->words, "from")) {
        return true;
    }
    parser->line->other = NOBODY;
    return (script_roster_find(parser->roster, words_peek(&parser->words)) == NOBODY &&
            words_accept(&parser->words, "anyone")) ||
           take_other(parser, "`anyone` or ");
}

static bool take_event(Parser *parser) {
    ScriptLine *line = parser->line;
    line->other = line->player;
    if (!choose(parser, words_take(&parser->words), event_choice, 0, "event") || !take_source(parser)) {
        return false;
    }
    EventKind kind = (EventKind)line->amount;
    return line->other == line->player || event_audience(kind) == AUDIENCE_SQUAD ||
           problem_set(parser->problem, "nobody is told of another player's `%s`; let %s wait for it",
                       event_name(kind), line->other == NOBODY ? "them" : parser->roster->names[line->other]);
}

static bool parse_wait(Parser *parser) {
    words_accept(&parser->words, "for");
    if (!words_accept(&parser->words, "chat")) {
        return take_event(parser);
    }
    parser->line->action = ACTION_WAIT_CHAT;
    return take_text(parser, "the text to wait for", CHAT_SIZE) && take_source(parser);
}

static bool parse_play(Parser *parser) {
    if (!words_accept(&parser->words, "until")) {
        return !has_more(parser) ||
               problem_set(parser->problem, "expected nothing or `until EVENT` after `play`");
    }
    parser->line->action = ACTION_PLAY_UNTIL;
    parser->line->timeout = PLAYING_TIMEOUT;
    return take_event(parser);
}

static bool take_value(Parser *parser, const char *value) {
    ScriptLine *line = parser->line;
    const Field *field = line->field;
    if (!field->is_text) {
        char *end;
        line->number = strtod(value, &end);
        return (end != value && !*end && isfinite(line->number)) ||
               problem_set(parser->problem, "expected a number for `%s`, not `%s`", field->name, value);
    }
    if (line->comparison->below != line->comparison->above) {
        return problem_set(parser->problem, "`%s` is a word, so it takes only = and !=", field->name);
    }
    if (field->choice && !choose(parser, value, field->choice, 0, field->name)) {
        return false;
    }
    line->text = field->choice ? field->choice(line->amount) : value;
    return *value || problem_set(parser->problem, "expected a value; one that starts with # goes in quotes");
}

/* The spaces around the sign are optional. */
static bool parse_comparison(Parser *parser) {
    ScriptLine *line = parser->line;
    char *name = has_more(parser) ? take_rest(parser) : NULL;
    char *sign = name ? name + strcspn(name, COMPARISON_CHARACTERS) : NULL;
    line->comparison = sign ? comparison_at(sign) : NULL;
    if (!line->comparison) {
        return problem_set(parser->problem, "expected `sees`, or a field, a sign and a value, as in `expect "
                                            "health >= 50`; the signs are <, <=, >, >=, = and !=");
    }
    const char *value = text_trim(sign + strlen(line->comparison->sign));
    *sign = '\0';
    line->field = field_named(text_trim(name));
    if (line->field) {
        return take_value(parser, value);
    }
    Problem known = {""};
    for (size_t i = 0; i < field_count; i++) {
        words_list(&known, fields[i].name);
    }
    return problem_set(parser->problem, "a player has no `%s` in this release; the fields are %s", name,
                       known.text);
}

static bool parse_expect(Parser *parser) {
    if (!words_accept(&parser->words, "sees")) {
        return parse_comparison(parser);
    }
    parser->line->action = ACTION_EXPECT_SEES;
    parser->line->is_negated = script_roster_find(parser->roster, words_peek(&parser->words)) == NOBODY &&
                               words_accept(&parser->words, "no");
    return take_target(parser, "");
}

static bool parse_link(Parser *parser) {
    static const struct {
        const char *word, *unit;
        size_t offset;
        double highest;
    } faults[] = {{"lag", "milliseconds", offsetof(Impairment, lag_ms), 2000},
                  {"jitter", "milliseconds", offsetof(Impairment, jitter_ms), 1000},
                  {"loss", "a percentage", offsetof(Impairment, loss_percent), 100},
                  {"duplicate", "a percentage", offsetof(Impairment, duplicate_percent), 100}};
    ScriptLine *line = parser->line;
    if (words_accept(&parser->words, "restore")) {
        line->action = ACTION_LINK_RESTORE;
        return true;
    }
    if (words_accept(&parser->words, "cut")) {
        line->amount = offsetof(Impairment, loss_percent);
        line->number = 100;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (words_accept(&parser->words, faults[i].word)) {
            line->amount = (int)faults[i].offset;
            return words_take_number(&parser->words, faults[i].unit, 0, faults[i].highest, &line->number,
                                     parser->problem) &&
                   (line->number == floor(line->number) ||
                    problem_set(parser->problem, "`%s` takes a whole number", faults[i].word));
        }
    }
    return problem_set(parser->problem, "expected lag, jitter, loss, duplicate, cut or restore after `link`");
}

static bool parse_screenshot(Parser *parser) {
    parser->line->text = words_take(&parser->words);
    return output_kind(parser->line->text) == OUTPUT_PNG ||
           problem_set(parser->problem, "expected a file name that ends in .png");
}

static const struct {
    const char *word;
    ScriptAction action;
    bool (*parse)(Parser *parser);
} verbs[] = {
    {"join", ACTION_JOIN, parse_join},
    {"watch", ACTION_JOIN, parse_watch},
    {"walk", ACTION_WALK, parse_walk},
    {"turn", ACTION_TURN, take_degrees},
    {"aim", ACTION_FACE, parse_aim},
    {"fire", ACTION_FIRE, parse_fire},
    {"reload", ACTION_RELOAD, NULL},
    {"swap", ACTION_SWAP, NULL},
    {"say", ACTION_SAY, parse_say},
    {"mark", ACTION_MARK, NULL},
    {"restart", ACTION_RESTART, NULL},
    {"leave", ACTION_LEAVE, NULL},
    {"wait", ACTION_WAIT_EVENT, parse_wait},
    {"hold", ACTION_HOLD, parse_hold},
    {"release", ACTION_HOLD, parse_release},
    {"use", ACTION_USE, parse_use},
    {"ability", ACTION_USE_ABILITY, parse_refusal},
    {"ready", ACTION_READY, NULL},
    {"choose", ACTION_CHOOSE, parse_choose},
    {"play", ACTION_PLAY, parse_play},
    {"stop", ACTION_STOP, NULL},
    {"expect", ACTION_EXPECT, parse_expect},
    {"link", ACTION_LINK, parse_link},
    {"screenshot", ACTION_SCREENSHOT, parse_screenshot},
};

static bool add_player(Parser *parser, const char *name) {
    ScriptRoster *roster = parser->roster;
    if (roster->count == SCRIPT_PLAYERS_MAX) {
        return problem_set(parser->problem, "a script may have at most %d players", SCRIPT_PLAYERS_MAX);
    }
    char *clean = roster->names[roster->count];
    text_clean(clean, NAME_SIZE, name);
    parser->line->player = (int)roster->count++;
    return (*clean && strlen(name) < NAME_SIZE) ||
           problem_set(parser->problem, "a name takes 1 to %d bytes", NAME_SIZE - 1);
}

static bool name_player(Parser *parser, const char *name) {
    ScriptLine *line = parser->line;
    line->player = script_roster_find(parser->roster, name);
    Presence presence = line->player == NOBODY ? PRESENCE_OUT : parser->roster->presences[line->player];
    if (line->action != ACTION_JOIN) {
        return presence != PRESENCE_OUT || (line->action == ACTION_LINK && line->player != NOBODY) ||
               problem_set(parser->problem, "`%s` is not in the game; a line must join them first", name);
    }
    if (presence == PRESENCE_IN) {
        return problem_set(parser->problem, "`%s` has joined already", name);
    }
    return line->player != NOBODY || add_player(parser, name);
}

static bool parse_player_line(Parser *parser) {
    Words *words = &parser->words;
    const char *name = words_take(words);
    Problem known = {""};
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (words_accept(words, verbs[i].word)) {
            parser->line->action = verbs[i].action;
            return name_player(parser, name) && (!verbs[i].parse || verbs[i].parse(parser));
        }
        words_list(&known, verbs[i].word);
    }
    for (PartyAction action = PARTY_LIST + 1; action < PARTY_ACTION_COUNT; action++) {
        if (words_accept(words, party_action_name(action))) {
            parser->line->action = ACTION_PARTY;
            return name_player(parser, name) && parse_party(parser, action);
        }
        words_list(&known, party_action_name(action));
    }
    return problem_set(
        parser->problem,
        "`%s` is no action; a line starts with sleep, stage, admin or server, or with a player's "
        "name and then one of %s",
        words->count > 1 ? words_peek(words) : name, known.text);
}

/* The server owns the table of orders, and judges each. */
static bool parse_stage(Parser *parser) {
    Words *words = &parser->words;
    parser->line->action = ACTION_STAGE;
    bool names_player = words->count > 2 && !words_match(words->items[2], "within");
    if (names_player && !name_player(parser, words_take(words))) {
        return false;
    }
    if (!has_more(parser)) {
        return problem_set(parser->problem, "expected an order, as in `stage peace` or `stage ada health 5`");
    }
    char *order = take_rest(parser);
    text_to_lower(order);
    parser->line->text = order;
    return strlen(order) < ORDER_SIZE ||
           problem_set(parser->problem, "an order takes at most %d bytes", ORDER_SIZE - 1);
}

static bool parse_server(Parser *parser) {
    if (words_accept(&parser->words, "mode")) {
        parser->line->action = ACTION_SERVER_MODE;
        return choose(parser, words_take(&parser->words), field_mode_choice, 0, "mode");
    }
    parser->line->action = ACTION_SERVER_RESTART;
    return words_accept(&parser->words, "restart") ||
           problem_set(parser->problem, "expected `restart` or `mode` after `server`");
}

static bool parse_words(Parser *parser) {
    Words *words = &parser->words;
    ScriptLine *line = parser->line;
    if (words_accept(words, "sleep")) {
        line->action = ACTION_SLEEP;
        return take_seconds(parser, &line->duration);
    }
    /* A player may be called `stage` or `server`. */
    if (script_roster_find(parser->roster, words_peek(words)) != NOBODY ||
        (words->count > 1 &&
         (words_match(words->items[1], "join") || words_match(words->items[1], "watch")))) {
        return parse_player_line(parser);
    }
    if (words_accept(words, "stage")) {
        return parse_stage(parser);
    }
    if (words_accept(words, "server")) {
        return parse_server(parser);
    }
    return parse_player_line(parser);
}

static bool starts_with_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return text_equal_any_case_n(text, word, length) && strchr(" \t", text[length]);
}

/* The command goes to the server as it is written, since that has its own rules for quotes. Returns NULL for
 * any other line, as for one of a player who is called `admin`. */
static char *admin_command(const Parser *parser) {
    if (!starts_with_word(parser->buffer, "admin") || script_roster_find(parser->roster, "admin") != NOBODY) {
        return NULL;
    }
    char *command = text_trim(parser->buffer + strlen("admin"));
    return starts_with_word(command, "join") ? NULL : command;
}

static bool parse_admin(Parser *parser, char *command) {
    bool is_speech = starts_with_word(command, "say");
    for (char *hash = command; !is_speech && (hash = strchr(hash, '#')); hash++) {
        if (strchr(" \t", hash[-1])) {
            *hash = '\0';
            break;
        }
    }
    ScriptLine *line = parser->line;
    line->action = ACTION_ADMIN;
    line->timeout = ADMIN_TIMEOUT;
    line->text = text_trim(command);
    return (*line->text && strlen(line->text) < COMMAND_SIZE) ||
           problem_set(parser->problem, "expected a command of 1 to %d bytes, as in `admin kick ben`",
                       COMMAND_SIZE - 1);
}

static bool parse(Parser *parser) {
    Words *words = &parser->words;
    char *command = admin_command(parser);
    if (command) {
        return parse_admin(parser, command);
    }
    if (!words_split(words, parser->buffer, parser->problem)) {
        return false;
    }
    return words->count == 0 ||
           (parse_words(parser) &&
            (!words_accept(words, "within") || take_seconds(parser, &parser->line->timeout)) &&
            (words->taken == words->count ||
             problem_set(parser->problem, "did not expect `%s`; text with spaces goes in quotes",
                         words_peek(words))));
}

static void note_presence(ScriptRoster *roster, const ScriptLine *line) {
    if (line->action == ACTION_JOIN || line->action == ACTION_LEAVE) {
        roster->presences[line->player] =
            line->action == ACTION_JOIN && !line->is_negated ? PRESENCE_IN : PRESENCE_OUT;
    }
    bool may_disconnect =
        script_line_is_command(line) || line->action == ACTION_SERVER_RESTART || line->action == ACTION_LINK;
    for (size_t i = 0; may_disconnect && i < roster->count; i++) {
        roster->presences[i] = roster->presences[i] == PRESENCE_IN ? PRESENCE_UNKNOWN : roster->presences[i];
    }
}

bool script_line_is_command(const ScriptLine *line) {
    return line->action == ACTION_ADMIN || (line->action == ACTION_PARTY && line->amount == PARTY_REMOVE) ||
           (line->action == ACTION_SAY && line->text[0] == '/' && !starts_with_word(line->text, "/all"));
}

bool script_parse_line(ScriptRoster *roster, char *source, char *words, ScriptLine *line, Problem *problem) {
    source = text_trim(source);
    if (!text_is_plain_line(source)) {
        return problem_set(problem, "this line is not plain UTF-8; save the file as UTF-8");
    }
    size_t length = strlen(source);
    if (length > SCRIPT_LINE_LIMIT) {
        return problem_set(problem, "this line is longer than %d bytes", SCRIPT_LINE_LIMIT);
    }
    *line = (ScriptLine){
        .source = source, .player = NOBODY, .other = NOBODY, .timeout = SCRIPT_TIMEOUT, .text = ""};
    size_t known_players = roster->count;
    if (!parse(&(Parser){roster, memcpy(words, source, length + 1), .line = line, .problem = problem})) {
        roster->count = known_players;
        return false;
    }
    note_presence(roster, line);
    return true;
}
