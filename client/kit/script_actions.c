#include "client/kit/script_actions.h"

#include "client/core/pointing.h"
#include "client/kit/script_controls.h"
#include "client/kit/script_server.h"
#include "client/kit/script_words.h"
#include "client/kit/sim_actions.h"
#include "common/protocol/card_terms.h"

#include <inttypes.h>
#include <string.h>

/* Long enough for the server's limit on chat to let another line through. */
#define CHAT_PAUSE (1100 * MILLISECOND)

/* 10.1.0.1 */
#define FIRST_PLAYER_IP 0x0a010001U

static bool do_nothing(ScriptStep *step) {
    (void)step;
    return true;
}

static bool sleep_for(ScriptStep *step) {
    return step_pass_time(step, step->line->duration);
}

static bool add_player(ScriptStep *step, const char *name) {
    ScriptRunner *runner = step->runner;
    KeyPair key;
    if (!setup_player_key(runner->setup, step->sim, name, &key, &step->failure->message)) {
        return false;
    }
    step->player = runner->players[step->line->player] = allocate(1, sizeof(ScriptPlayer));
    step->player->key = key;
    step->player->local_ip = FIRST_PLAYER_IP + (uint32_t)step->line->player;
    step->player->link = runner->setup->link;
    return true;
}

static bool judge_join(const ScriptStep *step, const ClientState *state) {
    const ScriptLine *line = step->line;
    bool is_refused = state->phase == CLIENT_ENDED;
    if (line->is_negated ? is_refused && (int)state->disconnect_reason == line->amount
                         : state->phase == CLIENT_JOINED) {
        return true;
    }
    LineFailure *failure = step->failure;
    if (is_refused) {
        Problem cause;
        server_target_explain(&step->sim->target, state, &cause);
        problem_set(&failure->message, "%s is not connected. %s", step->runner->roster->names[line->player],
                    cause.text);
    } else if (state->phase == CLIENT_JOINED) {
        problem_set(&failure->message, "the server let the player in");
    }
    problem_set(&failure->expected, "%s%s", line->is_negated ? "refused " : "joined",
                line->is_negated ? field_disconnect_choice(line->amount) : "");
    return problem_set(&failure->got, "%s%s",
                       is_refused                      ? "refused "
                       : state->phase == CLIENT_JOINED ? "joined"
                                                       : "no answer",
                       is_refused ? disconnect_reason_name(state->disconnect_reason) : "");
}

static bool has_required_mode(const ScriptStep *step) {
    const Rules *required = step->runner->required_rules;
    const Rules *rules = mode_rules(sim_cached_view(step->player->client)->status.mode);
    return !required || rules == required ||
           problem_set(&step->failure->message,
                       "the server plays %s; for this script, start it with --mode %s", rules->name,
                       required->name);
}

static bool join(ScriptStep *step) {
    const char *name = step->runner->roster->names[step->line->player];
    const char *party = *step->line->text ? step->line->text : step->runner->setup->party;
    Hello hello = client_hello(step->line->role, name, party);
    hello.joins_anyway = step->line->joins_anyway;
    if ((!step->player && !add_player(step, name)) ||
        !script_player_connect(step->player, step->sim, &hello, &step->failure->message)) {
        return false;
    }
    bool is_in = step_await_joined(step, step->player->client);
    bool is_met = judge_join(step, sim_state(step->player->client));
    if (!is_in) {
        script_player_leave(step->player);
    }
    return is_met && (!is_in || has_required_mode(step));
}

/* What was done just before must have time to arrive, and to be sent again if it was lost. */
static bool leave(ScriptStep *step) {
    step->player->must_stay = false;
    if (sim_is_joined(step->client)) {
        step_pass_time(step, 3 * client_link_quality(step->client->client).round_trip + 100 * MILLISECOND);
    }
    script_player_leave(step->player);
    return true;
}

/* NULL until it is on offer at a price that the hero can pay. */
static const Card *wanted_card(const ScriptStep *step) {
    const Status *status = &sim_cached_view(step->client)->status;
    int place = step->line->amount;
    const Card *card =
        offer_find(&status->offer, place ? status->offer.cards[place - 1].thing : step->line->filter.kind);
    return card && card_terms_are_met(*card, status) ? card : NULL;
}

static bool choose(ScriptStep *step) {
    bool is_met;
    AWAIT(step, is_met, wanted_card(step) != NULL);
    if (!is_met) {
        const Offer *offer = &sim_cached_view(step->client)->status.offer;
        Problem cards = {""};
        for (size_t i = 0; i < offer_count(offer); i++) {
            words_list(&cards, thing_row(offer->cards[i].thing)->name);
        }
        problem_set(&step->failure->expected, "that card on offer, and the means to pay for it");
        return problem_set(&step->failure->got, "on offer: %s", cards.text[0] ? cards.text : "nothing");
    }
    size_t from = step->player->news_count;
    client_request(step->client->client,
                   (Request){.kind = REQUEST_CHOOSE, .choice = wanted_card(step)->thing});
    AWAIT(step, is_met, script_player_take(step->player, &(NewsFilter){NULL, EVENT_CHOICE, ""}, &from));
    return is_met ? sim_catch_up(step->client, step->deadline)
                  : step_unmet(step, "the choice made", "no answer");
}

static bool say(ScriptStep *step) {
    bool wants_refusal = step->line->is_negated;
    Problem refusal;
    RequestResult answer = sim_say(step->client, step->line->text, step->deadline, &refusal);
    if (answer == RESULT_REFUSED && !wants_refusal && step->sim->now + CHAT_PAUSE < step->deadline &&
        step_pass_time(step, CHAT_PAUSE)) {
        answer = sim_say(step->client, step->line->text, step->deadline, &refusal);
    }
    if (answer == (wants_refusal ? RESULT_REFUSED : RESULT_DONE)) {
        return true;
    }
    if (answer == RESULT_REFUSED) {
        problem_set(&step->failure->message, "the server dropped the line. %s", refusal.text);
    } else if (answer == RESULT_DONE) {
        problem_set(&step->failure->message, "the server delivered the line");
    }
    static const char *const outcomes[] = {
        [RESULT_DONE] = "delivered", [RESULT_REFUSED] = "refused", [RESULT_UNANSWERED] = "no answer"};
    return step_unmet(step, outcomes[wants_refusal ? RESULT_REFUSED : RESULT_DONE], outcomes[answer]);
}

static bool ask_party(ScriptStep *step) {
    const ScriptLine *line = step->line;
    /* The server may have changed a name. One who was only ever refused goes by the script's. */
    bool was_welcome = line->other != NOBODY && step_other_welcome(step)->name[0];
    Problem refusal;
    RequestResult answer =
        sim_party(step->client, (PartyAction)line->amount,
                  was_welcome ? step_other_welcome(step)->name : line->text, step->deadline, &refusal);
    RequestResult wanted = line->is_negated ? RESULT_REFUSED : RESULT_DONE;
    if (answer == RESULT_REFUSED && answer != wanted) {
        problem_set(&step->failure->message, "refused: %s", refusal.text);
    }
    static const char *const outcomes[] = {
        [RESULT_DONE] = "done", [RESULT_REFUSED] = "refused", [RESULT_UNANSWERED] = "no answer"};
    return answer == wanted || step_unmet(step, outcomes[wanted], outcomes[answer]);
}

/* The request could overtake the input that took aim. */
static bool mark(ScriptStep *step) {
    sim_catch_up(step->client, step->deadline);
    client_request(step->client->client,
                   (Request){.kind = REQUEST_MARK, .mark = pointing_at_aim(sim_view(step->client))});
    return sim_is_joined(step->client);
}

static bool restart(ScriptStep *step) {
    bool is_dead;
    AWAIT(step, is_dead,
          sim_is_joined(step->client) && sim_cached_view(step->client)->status.life == LIFE_DEAD);
    if (!is_dead) {
        return step_unmet(step, "a death to restart from", "none");
    }
    client_request(step->client->client, (Request){.kind = REQUEST_RESTART});
    return step_await_alive(step);
}

static bool await_news(const ScriptStep *step, size_t from) {
    const ScriptLine *line = step->line;
    bool is_chat = line->action == ACTION_WAIT_CHAT;
    char part[CHAT_SIZE];
    text_clean_chat(part, sizeof part, line->text);
    NewsFilter filter = {is_chat ? part : NULL, (EventKind)line->amount, NULL};
    if (line->other != NOBODY) {
        filter.name = line->other == line->player && !is_chat ? "" : step_other_welcome(step)->name;
    }
    bool has_heard;
    AWAIT(step, has_heard, script_player_take(step->player, &filter, &from));
    bool names_source = filter.name && filter.name[0];
    problem_set(&step->failure->expected, "%s `%s`%s%s", is_chat ? "chat that holds" : "the event",
                is_chat ? part : event_name(filter.event), names_source ? " from " : "",
                names_source ? filter.name : "");
    return has_heard || problem_set(&step->failure->got, "none that an earlier line had not used");
}

static bool wait_for_news(ScriptStep *step) {
    return await_news(step, 0);
}

static bool stop(ScriptStep *step) {
    script_player_let_go(step->player);
    return true;
}

static bool play(ScriptStep *step) {
    script_player_let_go(step->player);
    sim_give_brain(step->client, BEHAVIOUR_PLAY, hash_add(step->sim->seed, (uint64_t)step->line->player));
    return true;
}

static bool play_until(ScriptStep *step) {
    play(step);
    bool has_happened = await_news(step, step->player->news_count);
    stop(step);
    return has_happened;
}

static bool field_holds(const ScriptStep *step) {
    const ScriptLine *line = step->line;
    FieldValue value;
    if (!field_read(line->field, sim_state(step->client), sim_cached_view(step->client), &value)) {
        return false;
    }
    return value.text ? comparison_holds(line->comparison, strcmp(value.text, line->text) != 0, 0)
                      : comparison_holds(line->comparison, (double)value.number, line->number);
}

static bool expect(ScriptStep *step) {
    const ScriptLine *line = step->line;
    const char *name = line->field->name;
    bool holds;
    AWAIT(step, holds, field_holds(step));
    if (holds) {
        return true;
    }
    LineFailure *failure = step->failure;
    FieldValue value;
    field_read(line->field, sim_state(step->client), sim_cached_view(step->client), &value);
    if (value.text) {
        problem_set(&failure->expected, "%s %s %s", name, line->comparison->sign, line->text);
        problem_set(&failure->got, "%s = %s", name, value.text[0] ? value.text : "\"\"");
    } else {
        problem_set(&failure->expected, "%s %s %.15g", name, line->comparison->sign, line->number);
        problem_set(&failure->got, "%s = %" PRId64, name, value.number);
    }
    const char *absence = field_absence(line->field, sim_state(step->client), sim_cached_view(step->client));
    return absence && problem_set(&failure->got, "no %s, as %s", name, absence);
}

static bool change_link(ScriptStep *step) {
    ScriptPlayer *player = step->player;
    if (step->line->action == ACTION_LINK_RESTORE) {
        player->link = step->runner->setup->link;
    } else {
        uint32_t value = (uint32_t)step->line->number;
        memcpy((char *)&player->link + step->line->amount, &value, sizeof value);
    }
    if (player->client) {
        sim_set_link(player->client, player->link);
    }
    return true;
}

static bool screenshot(ScriptStep *step) {
    return picture_save(&step->runner->picture, sim_cached_view(step->client), &step->player->effects,
                        step->line->text, &step->failure->message);
}

typedef enum Need {
    NEEDS_NOTHING,
    NEEDS_CLIENT,     /* If the line names a player. */
    NEEDS_CONNECTION, /* The line first waits for one that is coming back. */
    NEEDS_CONTROLS,   /* And takes them from a bot that is playing. */
} Need;

static const struct {
    bool (*perform)(ScriptStep *step);
    Need need;
} actions[ACTION_COUNT] = {
    [ACTION_NONE] = {do_nothing, NEEDS_NOTHING},
    [ACTION_JOIN] = {join, NEEDS_NOTHING},
    [ACTION_PARTY] = {ask_party, NEEDS_CONNECTION},
    [ACTION_WALK] = {script_walk, NEEDS_CONTROLS},
    [ACTION_WALK_TO] = {script_walk_to, NEEDS_CONTROLS},
    [ACTION_TURN] = {script_turn, NEEDS_CONTROLS},
    [ACTION_FACE] = {script_turn, NEEDS_CONTROLS},
    [ACTION_AIM_AT] = {script_aim_at, NEEDS_CONTROLS},
    [ACTION_FIRE] = {script_fire, NEEDS_CONTROLS},
    [ACTION_SWAP] = {script_swap, NEEDS_CONTROLS},
    [ACTION_RELOAD] = {script_reload, NEEDS_CONTROLS},
    [ACTION_SAY] = {say, NEEDS_CONNECTION},
    [ACTION_MARK] = {mark, NEEDS_CONNECTION},
    [ACTION_HOLD] = {script_hold, NEEDS_CONTROLS},
    [ACTION_USE] = {script_use, NEEDS_CONTROLS},
    [ACTION_USE_ABILITY] = {script_use_ability, NEEDS_CONTROLS},
    [ACTION_READY] = {script_ready, NEEDS_CONTROLS},
    [ACTION_CHOOSE] = {choose, NEEDS_CONNECTION},
    [ACTION_RESTART] = {restart, NEEDS_CONTROLS},
    [ACTION_LEAVE] = {leave, NEEDS_CLIENT},
    [ACTION_WAIT_EVENT] = {wait_for_news, NEEDS_CLIENT},
    [ACTION_WAIT_CHAT] = {wait_for_news, NEEDS_CLIENT},
    [ACTION_PLAY] = {play, NEEDS_CONTROLS},
    [ACTION_PLAY_UNTIL] = {play_until, NEEDS_CONTROLS},
    [ACTION_STOP] = {stop, NEEDS_CLIENT},
    [ACTION_EXPECT] = {expect, NEEDS_CLIENT},
    [ACTION_EXPECT_SEES] = {script_expect_sees, NEEDS_CLIENT},
    [ACTION_LINK] = {change_link, NEEDS_NOTHING},
    [ACTION_LINK_RESTORE] = {change_link, NEEDS_NOTHING},
    [ACTION_SCREENSHOT] = {screenshot, NEEDS_CLIENT},
    [ACTION_STAGE] = {script_stage, NEEDS_CONNECTION},
    [ACTION_ADMIN] = {script_command, NEEDS_NOTHING},
    [ACTION_SERVER_MODE] = {script_require_mode, NEEDS_NOTHING},
    [ACTION_SERVER_RESTART] = {script_restart_server, NEEDS_NOTHING},
    [ACTION_SLEEP] = {sleep_for, NEEDS_NOTHING},
};

bool script_action_perform(ScriptRunner *runner, const ScriptLine *line, LineFailure *failure) {
    Sim *sim = runner->sim;
    ScriptStep step = {runner, sim, line, .deadline = sim->now + line->duration + line->timeout,
                       .failure = failure};
    Need need = actions[line->action].need;
    if (line->player != NOBODY) {
        step.player = runner->players[line->player];
        step.client = step.player ? step.player->client : NULL;
        if ((!step.player && line->action != ACTION_JOIN) || (!step.client && need >= NEEDS_CLIENT)) {
            return problem_set(&failure->message, "%s is not in the game",
                               runner->roster->names[line->player]);
        }
    }
    if (step.client && need >= NEEDS_CONNECTION && !step_await_joined(&step, step.client)) {
        return false;
    }
    if (step.client && need == NEEDS_CONTROLS) {
        sim_take_brain(step.client);
    }
    return actions[line->action].perform(&step);
}
