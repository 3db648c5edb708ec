#include "client/kit/control.h"

#include "client/kit/control_request.h"

#include <errno.h>
#include <string.h>

#define REQUEST_SIZE_LIMIT ((size_t)64 << 10)
#define SPIN_TIME (MILLISECOND / 10)
#define READS_BETWEEN_SPINS 100

typedef struct Control {
    ScriptRunner *runner;
    ScriptRoster roster;
    size_t news_told[SCRIPT_PLAYERS_MAX];
    Micros step_remainder; /* A tick is no whole number of microseconds. In sixtieths of one. */
    JsonWriter answer;

    char input[REQUEST_SIZE_LIMIT + 2];
    size_t input_size;
    int missed_spins, reads_until_spin;
    bool skips_line; /* It is too long, and has been answered. */
} Control;

static void write_error(Control *control, const char *kind, const LineFailure *failure) {
    JsonWriter *answer = &control->answer;
    json_write_open(answer, "error", '{');
    json_write_word(answer, "kind", kind);
    json_write_text(answer, "message", failure->message.text);
    if (failure->got.text[0]) {
        json_write_text(answer, "expected", failure->expected.text);
        json_write_text(answer, "got", failure->got.text);
    }
    json_write_close(answer, '}');
}

static void send_answer(Control *control, bool is_ok) {
    JsonWriter *answer = &control->answer;
    const ScriptRunner *runner = control->runner;
    json_write_flag(answer, "ok", is_ok);
    json_write_thousandths(answer, "seconds", (runner->sim->now - runner->began_at) / MILLISECOND);
    json_write_close(answer, '}');
    json_write_close(answer, '\n');
    fwrite(answer->bytes, 1, answer->size, stdout);
    answer->size = 0;
}

/* The next line is read against what is so, since any line before it may have failed. */
static void note_presences(Control *control) {
    for (size_t i = 0; i < control->roster.count; i++) {
        const ScriptPlayer *player = control->runner->players[i];
        control->roster.presences[i] = player && player->client ? PRESENCE_UNKNOWN : PRESENCE_OUT;
    }
}

/* Returns the kind of error, or NULL. So does carry_out. */
static const char *perform_line(Control *control, const char *text, LineFailure *failure) {
    char source[SCRIPT_LINE_LIMIT + 1], words[sizeof source];
    ScriptLine line;
    text_copy(source, sizeof source, text);
    if (!script_parse_line(&control->roster, source, words, &line, &failure->message)) {
        return "bad_line";
    }
    bool is_met = script_runner_perform(control->runner, &line, failure);
    note_presences(control);
    if (is_met && line.action == ACTION_ADMIN) {
        json_write_text(&control->answer, "reply", control->runner->reply);
    }
    return is_met ? NULL : "not_met";
}

static bool find_player(const Control *control, const char *name, int *index, Problem *problem) {
    *index = script_roster_find(&control->roster, name);
    return (*index != NOBODY && control->roster.presences[*index] != PRESENCE_OUT) ||
           problem_set(problem, "`%s` is not in the game; a line must join them first", name);
}

static void step(Control *control, int64_t ticks) {
    Micros sixtieths = ticks * SECOND + control->step_remainder;
    control->step_remainder = sixtieths % TICKS_PER_SECOND;
    Sim *sim = control->runner->sim;
    SIM_RUN_BY(sim, false, sim->now + sixtieths / TICKS_PER_SECOND);
}

static const char *carry_out(Control *control, const ControlRequest *request, LineFailure *failure) {
    const char *error = request->line ? perform_line(control, request->line, failure) : NULL;
    if (error) {
        return error;
    }
    *failure = (LineFailure){0};
    int steered[SCRIPT_PLAYERS_MAX], observed[SCRIPT_PLAYERS_MAX];
    for (size_t i = 0; i < request->change_count; i++) {
        if (!find_player(control, request->changes[i].player, &steered[i], &failure->message)) {
            return "bad_request";
        }
    }
    for (size_t i = 0; i < request->observed_count; i++) {
        if (!find_player(control, request->observed[i], &observed[i], &failure->message)) {
            return "bad_request";
        }
    }
    for (size_t i = 0; i < request->change_count; i++) {
        control_change_apply(&request->changes[i], control->runner->players[steered[i]]);
    }
    step(control, request->ticks);
    if (request->observes_list) {
        json_write_open(&control->answer, "observations", '[');
    }
    for (size_t i = 0; i < request->observed_count; i++) {
        observation_write(&control->answer, request->observes_list ? NULL : "observation", control->runner,
                          observed[i], &control->news_told[observed[i]], request->picture);
    }
    if (request->observes_list) {
        json_write_close(&control->answer, ']');
    }
    return NULL;
}

static void answer_line(Control *control, const char *text, size_t size) {
    ControlRequest request;
    LineFailure failure;
    failure.got.text[0] = '\0';
    bool is_read = control_request_read(&request, text, size, &failure.message);
    json_write_open(&control->answer, NULL, '{');
    if (request.id) {
        json_write_value(&control->answer, "id", request.id);
    }
    const char *error = is_read ? carry_out(control, &request, &failure) : "bad_request";
    if (error) {
        write_error(control, error, &failure);
    }
    send_answer(control, !error);
    control_request_free(&request);
}

static void refuse_long_line(Control *control) {
    LineFailure failure = {0};
    problem_set(&failure.message, "a request may be at most %zu bytes long", REQUEST_SIZE_LIMIT);
    json_write_open(&control->answer, NULL, '{');
    write_error(control, "bad_request", &failure);
    send_answer(control, false);
}

static void answer_whole_lines(Control *control) {
    const Sim *sim = control->runner->sim;
    const char *start = control->input;
    const char *end = start + control->input_size;
    for (const char *newline; !sim->has_signal && (newline = memchr(start, '\n', (size_t)(end - start)));
         start = newline + 1) {
        if (!control->skips_line && start + strspn(start, " \t\r") != newline) {
            answer_line(control, start, (size_t)(newline - start));
        }
        control->skips_line = false;
        if (!sim_is_local(sim)) {
            fflush(stdout);
        }
    }
    control->input_size = (size_t)(end - start);
    memmove(control->input, start, control->input_size);
    if (control->input_size > REQUEST_SIZE_LIMIT) {
        if (!control->skips_line) {
            refuse_long_line(control);
        }
        control->skips_line = true;
        control->input_size = 0;
    }
}

/* A program that answers at once is not slept for, as waking takes longer than a whole exchange. One that is
 * slower, or that needs this processor, is seldom tried again. */
static bool has_prompt_input(Control *control, const Descriptor watched[2]) {
    if (control->reads_until_spin > 0) {
        control->reads_until_spin--;
        return false;
    }
    for (Micros end = clock_now() + SPIN_TIME; clock_now() < end;) {
        unsigned ready = descriptor_wait(watched, 2, 0);
        if (ready) {
            control->missed_spins = 0;
            return ready == 2U;
        }
    }
    control->reads_until_spin = ++control->missed_spins > 2 ? READS_BETWEEN_SPINS : 0;
    return false;
}

/* A local game stands still meanwhile. Any other goes on, so its players must stay connected. */
static bool await_input(Control *control) {
    Sim *sim = control->runner->sim;
    if (sim_is_local(sim)) {
        const Descriptor watched[] = {sim->signals, STANDARD_INPUT};
        sim->has_signal |=
            !has_prompt_input(control, watched) && (descriptor_wait(watched, 2, NEVER) & 1U) != 0;
        return !sim->has_signal;
    }
    sim->wakes_for = STANDARD_INPUT;
    sim->has_input = false;
    SIM_RUN_BY(sim, sim->has_input, NEVER);
    sim->wakes_for = NO_DESCRIPTOR;
    return !sim->has_signal;
}

static bool serve(Control *control, Problem *problem) {
    for (bool has_ended = false; !has_ended && await_input(control);) {
        ptrdiff_t size = descriptor_read(STANDARD_INPUT, control->input + control->input_size,
                                         REQUEST_SIZE_LIMIT + 1 - control->input_size);
        if (size < 0) {
            return problem_set(problem, "cannot read standard input: %s", strerror(errno));
        }
        control->input_size += (size_t)size;
        has_ended = size == 0;
        if (has_ended) {
            control->input[control->input_size++] = '\n';
        }
        answer_whole_lines(control);
        if (fflush(stdout) != 0 || ferror(stdout)) {
            return problem_set(problem, "cannot write an answer: %s", strerror(errno));
        }
    }
    return true;
}

bool control_serve(const Setup *setup, Problem *problem) {
    static char output[REQUEST_SIZE_LIMIT];
    setvbuf(stdout, output, _IOFBF, sizeof output);
    Control *control = allocate(1, sizeof *control);
    control->runner = script_runner_create(setup, &control->roster, NULL, problem);
    bool is_served = control->runner != NULL;
    if (control->runner) {
        control->runner->expects_disconnects = true;
        is_served = serve(control, problem);
        is_served &= script_runner_destroy(control->runner, problem);
    }
    free(control->answer.bytes);
    free(control);
    return is_served;
}
