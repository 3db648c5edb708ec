#include "client/kit/script_actions.h"

#include "client/core/pointing.h"
#include "client/kit/script_words.h"
#include "client/kit/sim_actions.h"
#include "common/protocol/card_terms.h"

#include <inttypes.h>
#include <string.h>

#define AT_PLACE (FIXED_ONE / 3)
#define AT_CREATURE FIXED_ONE

/* Long enough for the server's limit on chat to let another line through. */
#define CHAT_PAUSE (1100 * MILLISECOND)

/* 10.1.0.1 */
#define FIRST_PLAYER_IP 0x0a010001U

/* A line under way. */
typedef struct Step {
    ScriptRunner *runner;
    Sim *sim;
    const ScriptLine *line;
    ScriptPlayer *player;
    SimClient *client;
    Micros deadline;
    LineFailure *failure;
} Step;

/* Sets `is_met` to the condition, which it tests once each time that the Sim has advanced. */
#define AWAIT(step, is_met, condition) SIM_RUN_BY((step)->sim, ((is_met) = (condition)), (step)->deadline)

/* Returns false, as problem_set does. */
static bool unmet(const Step *step, const char *expected, const char *got) {
    problem_set(&step->failure->expected, "%s", expected);
    return problem_set(&step->failure->got, "%s", got);
}

static bool await_alive(const Step *step) {
    bool is_alive;
    AWAIT(step, is_alive, sim_is_alive(step->client));
    return is_alive;
}

static bool await_joined(const Step *step, const SimClient *client) {
    SIM_RUN_BY(step->sim, sim_is_joined(client) || sim_state(client)->phase == CLIENT_ENDED, step->deadline);
    return sim_is_joined(client);
}

static bool pass_time(const Step *step, Micros duration) {
    SIM_RUN_BY(step->sim, false, step->sim->now + duration);
    return !step->sim->is_stopped;
}

static bool do_nothing(Step *step) {
    (void)step;
    return true;
}

static bool sleep_for(Step *step) {
    return pass_time(step, step->line->duration);
}

static bool add_player(Step *step, const char *name) {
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

static bool judge_join(const Step *step, const ClientState *state) {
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

static bool has_required_mode(const Step *step) {
    const Rules *required = step->runner->required_rules;
    const Rules *rules = mode_rules(sim_cached_view(step->player->client)->status.mode);
    return !required || rules == required ||
           problem_set(&step->failure->message,
                       "the server plays %s; for this script, start it with --mode %s", rules->name,
                       required->name);
}

static bool join(Step *step) {
    const char *name = step->runner->roster->names[step->line->player];
    const char *party = *step->line->text ? step->line->text : step->runner->setup->party;
    Hello hello = client_hello(step->line->role, name, party);
    hello.joins_anyway = step->line->joins_anyway;
    if ((!step->player && !add_player(step, name)) ||
        !script_player_connect(step->player, step->sim, &hello, &step->failure->message)) {
        return false;
    }
    bool is_in = await_joined(step, step->player->client);
    bool is_met = judge_join(step, sim_state(step->player->client));
    if (!is_in) {
        script_player_leave(step->player);
    }
    return is_met && (!is_in || has_required_mode(step));
}

/* What was done just before must have time to arrive, and to be sent again if it was lost. */
static bool leave(Step *step) {
    step->player->must_stay = false;
    if (sim_is_joined(step->client)) {
        pass_time(step, 3 * client_link_quality(step->client->client).round_trip + 100 * MILLISECOND);
    }
    script_player_leave(step->player);
    return true;
}

static bool walk(Step *step) {
    Offset way = offset_toward((Angle)(step->line->amount * ANGLE_QUARTER));
    Controls *controls = &step->client->controls;
    controls->forward = (int8_t)fixed_mul(way.x, INPUT_STRIDE);
    controls->strafe = (int8_t)fixed_mul(way.y, INPUT_STRIDE);
    bool has_walked = pass_time(step, step->line->duration);
    controls->forward = controls->strafe = 0;
    return has_walked && await_alive(step);
}

/* Of a player whose every join has failed, it is all zero. */
static const Welcome *other_welcome(const Step *step) {
    static const Welcome none;
    const ScriptPlayer *other = step->runner->players[step->line->other];
    return other ? &other->welcome : &none;
}

static const char *target_name(const Step *step) {
    const ScriptLine *line = step->line;
    return line->other != NOBODY                     ? step->runner->roster->names[line->other]
           : line->filter.kind                       ? thing_row(line->filter.kind)->name
           : line->filter.category == CATEGORY_GHOST ? "ghost"
                                                     : "hunter";
}

/* Ends a line about a target by telling what is in sight. */
static bool tell_what_is_in_sight(const Step *step) {
    const View *view = sim_cached_view(step->client);
    Problem seen = {""};
    for (size_t i = 0; i < sighting_count(view); i++) {
        Sighting sighting = sighting_at(view, i);
        if (!sighting.is_spent && sighting_is_in_sight(view, &sighting)) {
            words_list(&seen, thing_row(sighting.look.kind)->name);
        }
    }
    problem_set(&step->failure->expected, "%s%s in sight", step->line->is_negated ? "no " : "",
                target_name(step));
    return problem_set(&step->failure->got, "in sight: %s", seen.text[0] ? seen.text : "nothing");
}

static bool find_target(const Step *step, Sighting *found) {
    SightingFilter filter = step->line->filter;
    if (step->line->other != NOBODY) {
        filter = (SightingFilter){.id = other_welcome(step)->id, .category = CATEGORY_PLAYER};
    }
    return (step->line->other == NOBODY || filter.id) &&
           sighting_nearest(sim_cached_view(step->client), filter, found);
}

/* A player may be anywhere in the view. */
static bool await_target(const Step *step, Sighting *found) {
    bool is_found;
    AWAIT(step, is_found,
          step->line->other == NOBODY
              ? find_target(step, found)
              : sighting_find(sim_cached_view(step->client), other_welcome(step)->id, found));
    return is_found || tell_what_is_in_sight(step);
}

static bool walk_to(Step *step) {
    const ScriptLine *line = step->line;
    step->player->target = 0;
    step->client->controls.turn = 0;
    step->client->controls.strafe = 0;
    if (line->other == NOBODY && !line->filter.kind && !line->filter.category) {
        Goal goal = sim_cached_view(step->client)->status.goal;
        if (goal.kind == GOAL_NONE) {
            return problem_set(&step->failure->message, "the compass points at nothing");
        }
        return sim_walk_to(step->client, cell_centre(goal.cell), AT_PLACE, step->deadline);
    }
    Sighting target;
    if (!await_target(step, &target)) {
        return false;
    }
    bool stays_put = thing_can_lie(target.look.kind) || thing_is(target.look.kind, CATEGORY_FIXTURE);
    return stays_put ? sim_walk_to(step->client, target.position, AT_PLACE, step->deadline)
                     : sim_walk_to_thing(step->client, target.id, AT_CREATURE, step->deadline);
}

static bool turn(Step *step) {
    if (!await_alive(step)) {
        return false;
    }
    step->player->target = 0;
    step->client->controls.turn = 0;
    Angle from = step->line->action == ACTION_TURN ? sim_cached_view(step->client)->body.heading : 0;
    sim_turn_to(step->client, (Angle)(from + step->line->amount));
    return true;
}

static bool aim_at(Step *step) {
    Sighting target;
    if (!await_target(step, &target)) {
        return false;
    }
    step->player->target = target.id;
    step->client->controls.turn = 0;
    sim_face(step->client, target.position);
    return true;
}

static bool fire(Step *step) {
    const uint64_t *shots = &sim_state(step->client)->counts.shots;
    uint64_t earlier = *shots;
    bool has_fired;
    step->client->controls.fire = true;
    AWAIT(step, has_fired, *shots - earlier >= (uint64_t)step->line->amount);
    step->client->controls.fire = false;
    problem_set(&step->failure->expected, "%d shots", step->line->amount);
    return has_fired || problem_set(&step->failure->got, "%" PRIu64 " shots", *shots - earlier);
}

static bool is_loaded(SimClient *client) {
    const View *view = sim_cached_view(client);
    return view->body.ammo >= view->status.stats.magazine;
}

static bool reload(Step *step) {
    bool is_full;
    step->client->controls.reload = true;
    AWAIT(step, is_full, is_loaded(step->client));
    step->client->controls.reload = false;
    return is_full;
}

static bool has_drawn(SimClient *client, ThingKind weapon) {
    const View *view = sim_cached_view(client);
    return view->status.stats.weapon == weapon && view->body.draw_ticks == 0;
}

static bool swap(Step *step) {
    ThingKind stowed = sim_cached_view(step->client)->status.stats.stowed.kind;
    if (stowed == THING_NONE) {
        problem_set(&step->failure->expected, "a second weapon");
        return problem_set(&step->failure->got, "only the one in hand");
    }
    bool is_drawn;
    step->client->controls.swap = true;
    AWAIT(step, is_drawn, has_drawn(step->client, stowed));
    step->client->controls.swap = false;
    return is_drawn && pass_time(step, 2 * SIM_FRAME);
}

static bool hold(Step *step) {
    bool is_held = !step->line->is_negated;
    memcpy((char *)&step->client->controls + step->line->amount, &is_held, sizeof is_held);
    return true;
}

/* The server acts on a press, so it must see the key come up before the next. */
static bool use(Step *step) {
    step->client->controls.use = true;
    pass_time(step, MAX(step->line->duration, 2 * SIM_FRAME));
    step->client->controls.use = false;
    return pass_time(step, 2 * SIM_FRAME) && sim_catch_up(step->client, step->deadline);
}

/* One press, which the server has judged by the time that the line is met. */
static bool use_ability(Step *step) {
    const View *view = sim_cached_view(step->client);
    int ticks_before = view->body.ability_ticks;
    step->client->controls.ability = true;
    pass_time(step, 2 * SIM_FRAME);
    step->client->controls.ability = false;
    bool is_used = pass_time(step, 2 * SIM_FRAME) && sim_catch_up(step->client, step->deadline) &&
                   sim_cached_view(step->client)->status.body.ability_ticks > ticks_before;
    return is_used != step->line->is_negated ||
           unmet(step, is_used ? "nothing" : "the ability used", is_used ? "the ability used" : "nothing");
}

static bool is_ready(SimClient *client) {
    const Journey *journey = &sim_cached_view(client)->status.journey;
    return journey->is_ready || !journey->is_in_camp;
}

static bool ready(Step *step) {
    const Journey *journey = &sim_cached_view(step->client)->status.journey;
    bool is_met;
    AWAIT(step, is_met, is_ready(step->client) || journey->action == HAND_READY);
    if (is_met && !is_ready(step->client) && use(step)) {
        SIM_RUN_BY(step->sim, is_ready(step->client), step->deadline);
    }
    return is_ready(step->client) || unmet(step, "ready to leave camp", "not ready");
}

/* NULL until it is on offer at a price that the hero can pay. */
static const Card *wanted_card(const Step *step) {
    const Status *status = &sim_cached_view(step->client)->status;
    int place = step->line->amount;
    const Card *card =
        offer_find(&status->offer, place ? status->offer.cards[place - 1].thing : step->line->filter.kind);
    return card && card_terms_are_met(*card, status) ? card : NULL;
}

static bool choose(Step *step) {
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
    return is_met ? sim_catch_up(step->client, step->deadline) : unmet(step, "the choice made", "no answer");
}

static bool say(Step *step) {
    bool wants_refusal = step->line->is_negated;
    Problem refusal;
    RequestResult answer = sim_say(step->client, step->line->text, step->deadline, &refusal);
    if (answer == RESULT_REFUSED && !wants_refusal && step->sim->now + CHAT_PAUSE < step->deadline &&
        pass_time(step, CHAT_PAUSE)) {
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
    return unmet(step, outcomes[wants_refusal ? RESULT_REFUSED : RESULT_DONE], outcomes[answer]);
}

static bool ask_party(Step *step) {
    const ScriptLine *line = step->line;
    /* The server may have changed a name. One who was only ever refused goes by the script's. */
    bool was_welcome = line->other != NOBODY && other_welcome(step)->name[0];
    Problem refusal;
    RequestResult answer =
        sim_party(step->client, (PartyAction)line->amount,
                  was_welcome ? other_welcome(step)->name : line->text, step->deadline, &refusal);
    RequestResult wanted = line->is_negated ? RESULT_REFUSED : RESULT_DONE;
    if (answer == RESULT_REFUSED && answer != wanted) {
        problem_set(&step->failure->message, "refused: %s", refusal.text);
    }
    static const char *const outcomes[] = {
        [RESULT_DONE] = "done", [RESULT_REFUSED] = "refused", [RESULT_UNANSWERED] = "no answer"};
    return answer == wanted || unmet(step, outcomes[wanted], outcomes[answer]);
}

/* The request could overtake the input that took aim. */
static bool mark(Step *step) {
    sim_catch_up(step->client, step->deadline);
    client_request(step->client->client,
                   (Request){.kind = REQUEST_MARK, .mark = pointing_at_aim(sim_view(step->client))});
    return sim_is_joined(step->client);
}

static bool restart(Step *step) {
    bool is_dead;
    AWAIT(step, is_dead,
          sim_is_joined(step->client) && sim_cached_view(step->client)->status.life == LIFE_DEAD);
    if (!is_dead) {
        return unmet(step, "a death to restart from", "none");
    }
    client_request(step->client->client, (Request){.kind = REQUEST_RESTART});
    return await_alive(step);
}

static bool await_news(const Step *step, size_t from) {
    const ScriptLine *line = step->line;
    bool is_chat = line->action == ACTION_WAIT_CHAT;
    char part[CHAT_SIZE];
    text_clean(part, sizeof part, line->text);
    NewsFilter filter = {is_chat ? part : NULL, (EventKind)line->amount, NULL};
    if (line->other != NOBODY) {
        filter.name = line->other == line->player && !is_chat ? "" : other_welcome(step)->name;
    }
    bool has_heard;
    AWAIT(step, has_heard, script_player_take(step->player, &filter, &from));
    bool names_source = filter.name && filter.name[0];
    problem_set(&step->failure->expected, "%s `%s`%s%s", is_chat ? "chat that holds" : "the event",
                is_chat ? part : event_name(filter.event), names_source ? " from " : "",
                names_source ? filter.name : "");
    return has_heard || problem_set(&step->failure->got, "none that an earlier line had not used");
}

static bool wait_for_news(Step *step) {
    return await_news(step, 0);
}

static bool stop(Step *step) {
    script_player_let_go(step->player);
    return true;
}

static bool play(Step *step) {
    script_player_let_go(step->player);
    sim_give_brain(step->client, BEHAVIOUR_PLAY, hash_add(step->sim->seed, (uint64_t)step->line->player));
    return true;
}

static bool play_until(Step *step) {
    play(step);
    bool has_happened = await_news(step, step->player->news_count);
    stop(step);
    return has_happened;
}

static bool field_holds(const Step *step) {
    const ScriptLine *line = step->line;
    FieldValue value;
    if (!field_read(line->field, sim_state(step->client), sim_cached_view(step->client), &value)) {
        return false;
    }
    return value.text ? comparison_holds(line->comparison, strcmp(value.text, line->text) != 0, 0)
                      : comparison_holds(line->comparison, (double)value.number, line->number);
}

static bool expect(Step *step) {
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

static bool expect_sees(Step *step) {
    bool holds;
    AWAIT(step, holds,
          sim_is_joined(step->client) && find_target(step, &(Sighting){0}) != step->line->is_negated);
    return holds || tell_what_is_in_sight(step);
}

static bool change_link(Step *step) {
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

static bool screenshot(Step *step) {
    return picture_save(&step->runner->picture, sim_cached_view(step->client), &step->player->effects,
                        step->line->text, &step->failure->message);
}

static bool stage_through(const Step *step, SimClient *client) {
    Problem refusal;
    RequestResult answer = sim_stage(client, step->line->text, step->deadline, &refusal);
    if (answer == RESULT_REFUSED) {
        problem_set(&step->failure->message, "refused: %s", refusal.text);
    }
    return answer == RESULT_DONE;
}

static bool has_working_link(const ScriptPlayer *player) {
    return player && player->client && sim_is_joined(player->client) && player->link.loss_percent < 100;
}

/* Any connection can give an order about the world. If there is none, a spectator comes and goes. */
static bool stage_world(const Step *step) {
    for (size_t i = 0; i < step->runner->roster->count; i++) {
        if (has_working_link(step->runner->players[i])) {
            return stage_through(step, step->runner->players[i]->client);
        }
    }
    Problem *problem = &step->failure->message;
    SimClient *spectator =
        sim_open(step->sim, &(SimClientDesc){.name = "gloam-bots", .role = ROLE_SPECTATOR}, problem);
    if (!spectator) {
        return false;
    }
    bool is_staged = await_joined(step, spectator) && stage_through(step, spectator);
    if (sim_state(spectator)->phase == CLIENT_ENDED) {
        server_target_explain(&step->sim->target, sim_state(spectator), problem);
    }
    sim_leave(spectator);
    return is_staged;
}

static bool stage(Step *step) {
    return step->client ? stage_through(step, step->client) : stage_world(step);
}

static void collect_reply(SimClient *client, const ServerMessage *message) {
    ScriptRunner *runner = client->desc.owner;
    if (message->kind != MESSAGE_REPLY || runner->replies_due == 0) {
        return;
    }
    size_t length = strlen(message->reply.text);
    /* Any but the last that is due answers a line that gave up waiting. */
    if (runner->replies_due == 1 && runner->reply_size + length < ADMIN_REPLY_LIMIT) {
        memcpy(runner->reply + runner->reply_size, message->reply.text, length + 1);
        runner->reply_size += length;
    }
    runner->replies_due -= message->reply.is_last;
}

static void disconnect_admin(ScriptRunner *runner) {
    if (runner->admin) {
        sim_leave(runner->admin);
    }
    runner->admin = NULL;
    runner->replies_due = 0;
}

static bool explain_admin_disconnect(const Step *step) {
    const SimClient *admin = step->runner->admin;
    const ClientState *state = sim_state(admin);
    DisconnectReason reason = state->disconnect_reason;
    if (reason == DISCONNECT_NOT_ADMIN || reason == DISCONNECT_PASSWORD_NEEDED ||
        reason == DISCONNECT_PRIVATE) {
        return problem_set(
            &step->failure->message,
            "this key is not an admin's; give the server's folder with --data-dir, or start the "
            "server with --admin %s",
            public_key_fingerprint(&admin->key.public_key).text);
    }
    return state->phase == CLIENT_ENDED &&
           server_target_explain(&step->sim->target, state, &step->failure->message);
}

static bool connect_admin(const Step *step) {
    ScriptRunner *runner = step->runner;
    if (runner->admin && sim_is_joined(runner->admin)) {
        return true;
    }
    disconnect_admin(runner);
    KeyPair key;
    if (setup_admin_key(runner->setup, step->sim, &key, &step->failure->message)) {
        runner->admin = sim_open(
            step->sim,
            &(SimClientDesc){.role = ROLE_ADMIN, .key = &key, .on_message = collect_reply, .owner = runner},
            &step->failure->message);
    }
    return runner->admin && (await_joined(step, runner->admin) || explain_admin_disconnect(step));
}

static bool command(Step *step) {
    ScriptRunner *runner = step->runner;
    runner->reply = runner->reply ? runner->reply : allocate(ADMIN_REPLY_LIMIT, 1);
    runner->reply[runner->reply_size = 0] = '\0';
    if (!connect_admin(step)) {
        return false;
    }
    Request request = {.kind = REQUEST_COMMAND};
    text_copy(request.command.line, sizeof request.command.line, step->line->text);
    runner->replies_due++;
    client_request(runner->admin->client, request);
    SIM_RUN_BY(step->sim, runner->replies_due == 0 || !sim_is_joined(runner->admin), step->deadline);
    if (runner->replies_due > 0) {
        return explain_admin_disconnect(step);
    }
    bool has_failed = sim_message(runner->admin, MESSAGE_REPLY)->reply.failed;
    if (step->sim->minds_disk) {
        disconnect_admin(runner);
    }
    return !has_failed || problem_set(&step->failure->message, "refused: %s", text_trim(runner->reply));
}

/* A real server's mode is checked as each player joins. */
static bool require_mode(Step *step) {
    Problem *problem = &step->failure->message;
    if (step->sim->clients_made > 0) {
        return problem_set(problem, "`server mode` must come before any line that connects");
    }
    Mode mode = (Mode)step->line->amount;
    step->runner->required_rules = mode_rules(mode);
    return !sim_is_local(step->sim) || script_runner_replace_server(step->runner, mode, problem);
}

static bool restart_server(Step *step) {
    ScriptRunner *runner = step->runner;
    if (!sim_is_local(step->sim)) {
        return problem_set(&step->failure->message, SCRIPT_RESTART_IS_LOCAL);
    }
    uint64_t resumptions[SCRIPT_PLAYERS_MAX];
    bool returns[SCRIPT_PLAYERS_MAX] = {0};
    for (size_t i = 0; i < runner->roster->count; i++) {
        returns[i] = has_working_link(runner->players[i]);
        resumptions[i] = returns[i] ? sim_state(runner->players[i]->client)->counts.resumptions : 0;
    }
    disconnect_admin(runner);
    bool is_back = script_runner_restart_server(runner, &step->failure->message);
    for (size_t i = 0; is_back && i < SCRIPT_PLAYERS_MAX; i++) {
        if (returns[i]) {
            const ClientState *state = sim_state(runner->players[i]->client);
            AWAIT(step, is_back, state->counts.resumptions > resumptions[i] || state->phase == CLIENT_ENDED);
        }
    }
    return is_back;
}

typedef enum Need {
    NEEDS_NOTHING,
    NEEDS_CLIENT,     /* If the line names a player. */
    NEEDS_CONNECTION, /* The line first waits for one that is coming back. */
    NEEDS_CONTROLS,   /* And takes them from a bot that is playing. */
} Need;

static const struct {
    bool (*perform)(Step *step);
    Need need;
} actions[ACTION_COUNT] = {
    [ACTION_NONE] = {do_nothing, NEEDS_NOTHING},
    [ACTION_JOIN] = {join, NEEDS_NOTHING},
    [ACTION_PARTY] = {ask_party, NEEDS_CONNECTION},
    [ACTION_WALK] = {walk, NEEDS_CONTROLS},
    [ACTION_WALK_TO] = {walk_to, NEEDS_CONTROLS},
    [ACTION_TURN] = {turn, NEEDS_CONTROLS},
    [ACTION_FACE] = {turn, NEEDS_CONTROLS},
    [ACTION_AIM_AT] = {aim_at, NEEDS_CONTROLS},
    [ACTION_FIRE] = {fire, NEEDS_CONTROLS},
    [ACTION_SWAP] = {swap, NEEDS_CONTROLS},
    [ACTION_RELOAD] = {reload, NEEDS_CONTROLS},
    [ACTION_SAY] = {say, NEEDS_CONNECTION},
    [ACTION_MARK] = {mark, NEEDS_CONNECTION},
    [ACTION_HOLD] = {hold, NEEDS_CONTROLS},
    [ACTION_USE] = {use, NEEDS_CONTROLS},
    [ACTION_USE_ABILITY] = {use_ability, NEEDS_CONTROLS},
    [ACTION_READY] = {ready, NEEDS_CONTROLS},
    [ACTION_CHOOSE] = {choose, NEEDS_CONNECTION},
    [ACTION_RESTART] = {restart, NEEDS_CONTROLS},
    [ACTION_LEAVE] = {leave, NEEDS_CLIENT},
    [ACTION_WAIT_EVENT] = {wait_for_news, NEEDS_CLIENT},
    [ACTION_WAIT_CHAT] = {wait_for_news, NEEDS_CLIENT},
    [ACTION_PLAY] = {play, NEEDS_CONTROLS},
    [ACTION_PLAY_UNTIL] = {play_until, NEEDS_CONTROLS},
    [ACTION_STOP] = {stop, NEEDS_CLIENT},
    [ACTION_EXPECT] = {expect, NEEDS_CLIENT},
    [ACTION_EXPECT_SEES] = {expect_sees, NEEDS_CLIENT},
    [ACTION_LINK] = {change_link, NEEDS_NOTHING},
    [ACTION_LINK_RESTORE] = {change_link, NEEDS_NOTHING},
    [ACTION_SCREENSHOT] = {screenshot, NEEDS_CLIENT},
    [ACTION_STAGE] = {stage, NEEDS_CONNECTION},
    [ACTION_ADMIN] = {command, NEEDS_NOTHING},
    [ACTION_SERVER_MODE] = {require_mode, NEEDS_NOTHING},
    [ACTION_SERVER_RESTART] = {restart_server, NEEDS_NOTHING},
    [ACTION_SLEEP] = {sleep_for, NEEDS_NOTHING},
};

bool script_action_perform(ScriptRunner *runner, const ScriptLine *line, LineFailure *failure) {
    Sim *sim = runner->sim;
    Step step = {runner, sim, line, .deadline = sim->now + line->duration + line->timeout,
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
    if (step.client && need >= NEEDS_CONNECTION && !await_joined(&step, step.client)) {
        return false;
    }
    if (step.client && need == NEEDS_CONTROLS) {
        sim_take_brain(step.client);
    }
    return actions[line->action].perform(&step);
}
