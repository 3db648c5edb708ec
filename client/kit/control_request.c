#include "client/kit/control_request.h"

#include "client/kit/script_words.h"

#include <math.h>
#include <string.h>

#define TICKS_MAX ((int64_t)86400 * TICKS_PER_SECOND)

static void set_forward(ScriptPlayer *player, double value) {
    player->client->controls.forward = (int8_t)lround(value * INPUT_STRIDE);
}

static void set_strafe(ScriptPlayer *player, double value) {
    player->client->controls.strafe = (int8_t)lround(value * INPUT_STRIDE);
}

static void set_pitch(ScriptPlayer *player, double value) {
    player->client->controls.pitch = (int8_t)lround(value * PITCH_LIMIT);
}

static void turn(ScriptPlayer *player, double degrees) {
    Controls *controls = &player->client->controls;
    int32_t pending = player->target ? 0 : controls->turn;
    controls->turn = (int16_t)(pending + lround(degrees * ANGLE_QUARTER / 90));
    player->target = 0;
}

/* Either a number that is given to `set`, or a flag in Controls. */
typedef struct ControlRow {
    const char *name;
    double reach; /* Either side of zero. */
    void (*set)(ScriptPlayer *player, double value);
    size_t flag_offset;
} ControlRow;

#define FLAG(name)                                                                                           \
    { #name, .flag_offset = offsetof(Controls, name) }

static const ControlRow rows[] = {
    {"forward", 1, .set = set_forward},
    {"strafe", 1, .set = set_strafe},
    {"turn", 360, .set = turn},
    {"pitch", 1, .set = set_pitch},
    FLAG(fire),
    FLAG(reload),
    FLAG(swap),
    FLAG(shutter),
    FLAG(sprint),
    FLAG(use),
};

static const ControlRow *row_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (strcmp(rows[i].name, name) == 0) {
            return &rows[i];
        }
    }
    return NULL;
}

void control_change_apply(const ControlChange *change, ScriptPlayer *player) {
    sim_take_brain(player->client);
    const char *name;
    json_t *value;
    json_object_foreach(change->values, name, value) {
        const ControlRow *row = row_named(name);
        bool is_held = json_is_true(value);
        if (row->set) {
            row->set(player, json_number_value(value));
        } else {
            memcpy((char *)&player->client->controls + row->flag_offset, &is_held, sizeof is_held);
        }
    }
}

static bool check_control(const char *name, const json_t *value, Problem *problem) {
    const ControlRow *row = row_named(name);
    if (!row) {
        Problem known = {""};
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            words_list(&known, rows[i].name);
        }
        return problem_set(problem, "there is no control `%.80s`; there are %s", name, known.text);
    }
    if (!row->set) {
        return json_is_boolean(value) || problem_set(problem, "`%s` takes true or false", name);
    }
    return (json_is_number(value) && fabs(json_number_value(value)) <= row->reach) ||
           problem_set(problem, "`%s` takes a number from %g to %g", name, -row->reach, row->reach);
}

static bool read_controls(ControlRequest *request, json_t *players, Problem *problem) {
    bool is_sound = json_is_object(players) && json_object_size(players) <= SCRIPT_PLAYERS_MAX;
    const char *player, *name;
    json_t *values, *value;
    json_object_foreach(is_sound ? players : NULL, player, values) {
        is_sound &= json_is_object(values);
        json_object_foreach(values, name, value) {
            if (!check_control(name, value, problem)) {
                return false;
            }
        }
        request->changes[request->change_count++] = (ControlChange){player, values};
    }
    return is_sound ||
           problem_set(problem,
                       "`controls` takes an object for each player, as in {\"ada\": {\"forward\": 1}}");
}

static bool read_id(ControlRequest *request, json_t *id, Problem *problem) {
    (void)request;
    return json_is_string(id) || json_is_number(id) ||
           problem_set(problem, "`id` takes a string or a number");
}

static bool read_line(ControlRequest *request, json_t *line, Problem *problem) {
    request->line = json_string_value(line);
    return (request->line && strlen(request->line) <= SCRIPT_LINE_LIMIT && !strpbrk(request->line, "\r\n")) ||
           problem_set(problem, "`line` takes one line of a script, of at most %d bytes", SCRIPT_LINE_LIMIT);
}

static bool is_whole(const json_t *value, int64_t lowest, int64_t highest) {
    double number = json_number_value(value);
    return json_is_number(value) && number == floor(number) && number >= (double)lowest &&
           number <= (double)highest;
}

static bool read_step(ControlRequest *request, json_t *ticks, Problem *problem) {
    if (!is_whole(ticks, 0, TICKS_MAX)) {
        return problem_set(problem, "`step` takes a whole number of ticks from 0 to %lld",
                           (long long)TICKS_MAX);
    }
    request->ticks = (int64_t)json_number_value(ticks);
    return true;
}

static bool read_observe(ControlRequest *request, json_t *names, Problem *problem) {
    request->observes_list = json_is_array(names);
    size_t count = request->observes_list ? json_array_size(names) : 1;
    for (size_t i = 0; i < count && count <= SCRIPT_PLAYERS_MAX; i++) {
        request->observed[i] = json_string_value(request->observes_list ? json_array_get(names, i) : names);
        request->observed_count += request->observed[i] != NULL;
    }
    return request->observed_count == count ||
           problem_set(problem, "`observe` takes a player's name, or a list of at most %d",
                       SCRIPT_PLAYERS_MAX);
}

static bool read_picture(ControlRequest *request, json_t *wish, Problem *problem) {
    json_int_t width = PICTURE_WIDTH, height = PICTURE_HEIGHT;
    const char *format = "png";
    if (json_is_false(wish)) {
        return true;
    }
    bool is_read = json_is_true(wish) || json_unpack(wish, "{s?I s?I s?s !}", "width", &width, "height",
                                                     &height, "format", &format) == 0;
    bool is_raw = strcmp(format, "rgb") == 0;
    if (!is_read || MIN(width, height) < 1 || MAX(width, height) > OBSERVED_SIDE_MAX ||
        (!is_raw && strcmp(format, "png") != 0)) {
        return problem_set(
            problem,
            "`picture` takes true, or an object with a width and height from 1 to %d and the format "
            "\"png\" or \"rgb\"",
            OBSERVED_SIDE_MAX);
    }
    request->picture = (PictureWish){(int)width, (int)height, is_raw};
    return json_object_get(request->tree, "observe") || problem_set(problem, "`picture` goes with `observe`");
}

static const struct {
    const char *name;
    bool (*read)(ControlRequest *request, json_t *value, Problem *problem);
} members[] = {{"line", read_line},       {"controls", read_controls}, {"step", read_step},
               {"observe", read_observe}, {"picture", read_picture},   {"id", read_id}};

static bool read_member(ControlRequest *request, const char *name, json_t *value, Problem *problem) {
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (strcmp(members[i].name, name) == 0) {
            return members[i].read(request, value, problem);
        }
    }
    return problem_set(
        problem, "a request has no `%.80s`; it may have line, controls, step, observe, picture and id", name);
}

bool control_request_read(ControlRequest *request, const char *text, size_t size, Problem *problem) {
    json_error_t error;
    *request =
        (ControlRequest){.tree = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error)};
    if (!json_is_object(request->tree)) {
        return problem_set(problem,
                           "a request is one JSON object on a line, as in {\"line\": \"ada join\"}%s%s",
                           request->tree ? "" : ": ", request->tree ? "" : error.text);
    }
    request->id = json_object_get(request->tree, "id");
    const char *name;
    json_t *value;
    json_object_foreach(request->tree, name, value) {
        if (!read_member(request, name, value, problem)) {
            return false;
        }
    }
    return true;
}

void control_request_free(ControlRequest *request) {
    json_decref(request->tree);
}
