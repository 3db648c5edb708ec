#include "client/kit/script_suite.h"

#include "client/kit/script_words.h"

#include <inttypes.h>
#include <string.h>

#define SHELL_PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%"

void shell_quote(FILE *out, const char *word) {
    if (*word && !word[strspn(word, SHELL_PLAIN)]) {
        fputs(word, out);
        return;
    }
    fputc('\'', out);
    for (; *word; word++) {
        if (*word == '\'') {
            fputs("'\"'\"", out);
        }
        fputc(*word, out);
    }
    fputc('\'', out);
}

static void make_safe(Problem *text) {
    Problem raw = *text;
    text_escape(text->text, sizeof text->text, raw.text);
}

static bool suits_server(const Script *script, bool is_local, Problem *problem) {
    for (size_t i = 0; i < script->line_count && !is_local; i++) {
        if (script->lines[i].action == ACTION_SERVER_RESTART) {
            return problem_set(problem, "%s, line %d: " SCRIPT_RESTART_IS_LOCAL, script->name.text,
                               script->lines[i].number_in_file);
        }
    }
    return true;
}

bool script_suite_load(ScriptSuite *suite, const char *const *paths, size_t count, bool is_local) {
    *suite =
        (ScriptSuite){count, paths, allocate(count, sizeof(Script *)), allocate(count, sizeof(ScriptResult))};
    for (size_t i = 0; i < count; i++) {
        ScriptResult *result = &suite->results[i];
        text_escape(result->file.text, sizeof result->file.text, paths[i]);
        const Script *script = suite->scripts[i] = script_load(paths[i], &result->summary);
        result->line_count = script ? script->line_count : 0;
        if (!script || !suits_server(script, is_local, &result->summary)) {
            result->outcome = OUTCOME_MISTAKE;
            make_safe(&result->summary);
        }
    }
    return script_suite_count(suite, OUTCOME_MISTAKE) == 0;
}

void script_suite_fail(ScriptSuite *suite, const Problem *problem) {
    for (ScriptResult *result = suite->results; result < suite->results + suite->count; result++) {
        result->outcome = OUTCOME_FAILED;
        text_escape(result->summary.text, sizeof result->summary.text, problem->text);
    }
}

size_t script_suite_most_players(const ScriptSuite *suite) {
    size_t most = 0;
    for (size_t i = 0; i < suite->count; i++) {
        most = MAX(most, suite->scripts[i]->roster.count);
    }
    return most;
}

size_t script_suite_count(const ScriptSuite *suite, ScriptOutcome outcome) {
    size_t count = 0;
    for (size_t i = 0; i < suite->count; i++) {
        count += suite->results[i].outcome == outcome;
    }
    return count;
}

void script_suite_free(ScriptSuite *suite) {
    for (size_t i = 0; i < suite->count; i++) {
        script_destroy(suite->scripts[i]);
        free(suite->results[i].repeat);
    }
    free((void *)suite->scripts);
    free(suite->results);
}

static void print_reply(FILE *out, char *reply) {
    for (char *rest = reply, *line; (line = text_split(&rest, '\n'));) {
        char safe[4 * REPLY_PART_SIZE];
        text_escape(safe, sizeof safe, line);
        if (safe[0]) {
            fprintf(out, "    %s\n", safe);
        }
    }
}

/* Returns how many lines were met. */
static size_t perform_lines(ScriptRunner *runner, const Script *script, FILE *transcript,
                            LineFailure *failure) {
    size_t met = 0;
    for (; met < script->line_count && script_runner_perform(runner, &script->lines[met], failure); met++) {
        const ScriptLine *line = &script->lines[met];
        if (!transcript) {
            continue;
        }
        fprintf(transcript, "ok %d: %s\n", line->number_in_file, line->source);
        if (line->action == ACTION_ADMIN) {
            print_reply(transcript, runner->reply);
        }
        fflush(transcript);
    }
    return met;
}

static Path stem_of(const char *path) {
    const char *slash = strrchr(path, '/');
    Path stem;
    text_escape(stem.text, sizeof stem.text, slash ? slash + 1 : path);
    char *dot = strrchr(stem.text, '.');
    if (dot && dot != stem.text) {
        *dot = '\0';
    }
    return stem;
}

/* Scripts of one name, from different folders, must not write over each other's files. */
static Path failure_stem(const ScriptSuite *suite, size_t index, const char *folder) {
    Path name = stem_of(suite->paths[index]);
    size_t namesakes = 0;
    for (size_t i = 0; i < index; i++) {
        namesakes += strcmp(stem_of(suite->paths[i]).text, name.text) == 0;
    }
    char suffix[32] = "";
    if (namesakes > 0) {
        snprintf(suffix, sizeof suffix, "~%zu", namesakes + 1);
    }
    return path_with_suffix(path_join(folder, name.text).text, suffix);
}

static Problem describe_news(const ScriptRunner *runner, const News *news) {
    Problem text;
    double seconds = script_runner_seconds(runner, news->at);
    const Event *event = &news->event;
    if (news->is_chat) {
        problem_set(&text, "%.3f s: chat from %s: %s", seconds,
                    news->chat.name[0] ? news->chat.name : "the server", news->chat.text);
        return text;
    }
    char amount[32] = "";
    if (event->amount != 0) {
        snprintf(amount, sizeof amount, " %" PRId64, event->amount);
    }
    problem_set(&text, "%.3f s: %s%s%s%s%s%s", seconds, event_name(event->kind), amount,
                event->thing ? " " : "", event->thing ? thing_row(event->thing)->name : "",
                event->name[0] ? " from " : "", event->name);
    return text;
}

static Problem describe_state(SimClient *client) {
    Problem state = {""};
    const View *view = sim_view(client);
    for (const Field *field = fields; field < fields + field_count; field++) {
        FieldValue value;
        char pair[2 * NAME_SIZE];
        if (!field_read(field, sim_state(client), view, &value) || (value.text && !value.text[0])) {
            continue;
        }
        if (value.text) {
            snprintf(pair, sizeof pair, "%s %s", field->name, value.text);
        } else {
            snprintf(pair, sizeof pair, "%s %" PRId64, field->name, value.number);
        }
        words_list(&state, pair);
    }
    return state;
}

/* The line's own player, or else the first who is there. */
static int choose_witness(const ScriptRunner *runner, const ScriptLine *line) {
    int witness = line->player;
    for (int i = 0; witness == NOBODY && i < (int)runner->roster->count; i++) {
        witness = runner->players[i] && runner->players[i]->client ? i : NOBODY;
    }
    return witness != NOBODY && runner->players[witness] ? witness : NOBODY;
}

static void describe_witness(ScriptRunner *runner, int witness, const Path *stem, ScriptResult *result) {
    const ScriptPlayer *player = runner->players[witness];
    text_copy(result->player, sizeof result->player, runner->roster->names[witness]);
    for (size_t i = player->news_count - MIN(player->news_count, FAILURE_NEWS_SHOWN); i < player->news_count;
         i++) {
        result->news[result->news_count++] = describe_news(runner, script_player_news(player, i));
    }
    if (!player->client) {
        return;
    }
    result->state = describe_state(player->client);
    Path path = path_with_suffix(stem->text, ".png");
    if (!runner->sim->has_signal && picture_save(&runner->picture, sim_view(player->client), &player->effects,
                                                 path.text, &result->trouble)) {
        text_escape(result->picture.text, sizeof result->picture.text, path.text);
    }
}

/* The same calls give the same game, so a script that passes need not pay for a recording. */
static void record_again(const Script *script, const SuiteDesc *desc, const Path *stem,
                         ScriptResult *result) {
    ScriptRunner *runner =
        folder_create(desc->failure_folder, &result->trouble)
            ? script_runner_create(desc->setup, &script->roster, stem->text, &result->trouble)
            : NULL;
    if (!runner) {
        return;
    }
    size_t met = perform_lines(runner, script, NULL, &(LineFailure){0});
    Path recording = runner->recording;
    if (!script_runner_destroy(runner, &result->trouble)) {
        return;
    }
    if (met == result->lines_met) {
        text_escape(result->recording.text, sizeof result->recording.text, recording.text);
    } else {
        problem_set(&result->trouble, "the failure did not come again when the game was recorded");
    }
}

static void describe_line(const Script *script, const ScriptLine *line, ScriptResult *result) {
    LineFailure *failure = &result->failure;
    make_safe(&failure->message);
    make_safe(&failure->expected);
    make_safe(&failure->got);
    result->line = line->number_in_file;
    text_escape(result->source, sizeof result->source, line->source);
    char start[160];
    text_copy(start, sizeof start, result->source);
    problem_set(&result->summary, "%s, line %d: `%s`: %s", script->name.text, result->line, start,
                failure->message.text);
}

static char *repeat_command(const SuiteDesc *desc, const char *file) {
    char *command;
    size_t size;
    FILE *out = file_open_memory(&command, &size);
    fputs(desc->command, out);
    shell_quote(out, file);
    fclose(out);
    char *safe = allocate(6 * size + 1, 1);
    text_escape(safe, 6 * size + 1, command);
    free(command);
    return safe;
}

bool script_suite_run(ScriptSuite *suite, size_t index, const SuiteDesc *desc) {
    const Script *script = suite->scripts[index];
    ScriptResult *result = &suite->results[index];
    Problem problem;
    ScriptRunner *runner = script_runner_create(desc->setup, &script->roster, NULL, &problem);
    bool has_signal = false;
    bool is_sound = runner != NULL;
    if (runner) {
        result->lines_met = perform_lines(runner, script, desc->transcript, &result->failure);
        result->seconds = script_runner_seconds(runner, runner->sim->now);
        has_signal = runner->sim->has_signal;
        bool is_met = result->lines_met == script->line_count;
        Path stem = is_met ? (Path){""} : failure_stem(suite, index, desc->failure_folder);
        if (!is_met) {
            const ScriptLine *line = &script->lines[result->lines_met];
            describe_line(script, line, result);
            int witness = choose_witness(runner, line);
            if (witness != NOBODY) {
                describe_witness(runner, witness, &stem, result);
            }
        }
        is_sound = script_runner_destroy(runner, &problem);
        if (!is_met && !has_signal && setup_is_repeatable(desc->setup)) {
            record_again(script, desc, &stem, result);
        }
    }
    if (!is_sound && !result->line) {
        problem_set(&result->summary, "%s: %s", script->name.text, problem.text);
    }
    make_safe(&result->summary);
    make_safe(&result->trouble);
    make_safe(&result->state);
    result->outcome = result->summary.text[0] ? OUTCOME_FAILED : OUTCOME_PASSED;
    if (result->outcome == OUTCOME_FAILED) {
        result->repeat = repeat_command(desc, suite->paths[index]);
    }
    return !has_signal;
}
