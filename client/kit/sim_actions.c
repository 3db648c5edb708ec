#include "client/kit/sim_actions.h"

#include "client/bot/route.h"
#include "client/kit/sightings.h"
#include "common/world/ray.h"

void sim_turn_to(SimClient *client, Angle heading) {
    Controls controls = client->controls;
    controls.turn = angle_turn(sim_view(client)->body.heading, heading);
    client_update(client->client, client->sim->now, controls);
    client->is_view_fresh = false;
}

void sim_face(SimClient *client, Position target) {
    sim_turn_to(client, offset_angle(position_offset(sim_view(client)->body.position, target)));
}

static bool await_snapshot_after(SimClient *client, Tick tick, Micros deadline) {
    SIM_RUN_BY(client->sim, sim_view(client)->snapshot_tick > tick, deadline);
    return sim_view(client)->snapshot_tick > tick;
}

bool sim_catch_up(SimClient *client, Micros deadline) {
    return await_snapshot_after(client, sim_view(client)->terrain.tick, deadline);
}

static void await_update(SimClient *client, Micros deadline) {
    Micros due = client->next_update;
    SIM_RUN_BY(client->sim, client->next_update != due, deadline);
}

/* `id` is 0 for a place that stays where it is. */
static bool walk(SimClient *client, EntityId id, Position place, Fixed near_enough, Micros deadline) {
    Sim *sim = client->sim;
    sim->path_search = sim->path_search ? sim->path_search : path_search_create(ROUTE_PATH_SEARCH_SIDE);
    uint32_t arrivals = sim_view(client)->arrivals;
    Route route = {0};
    for (;; await_update(client, deadline)) {
        bool is_alive = sim_is_alive(client);
        const View *view = client->view;
        Position here = view->body.position;
        Sighting thing = {.position = place};
        bool knows_where = !id || sighting_find(view, id, &thing);
        place = knows_where ? thing.position : place;
        /* What is picked up goes from the view as one reaches it. */
        bool is_there = place.depth != 0 && position_within(here, place, near_enough) &&
                        ray_is_clear(&view->terrain, here, place);
        bool has_arrived = is_alive && (is_there || (!id && view->arrivals != arrivals));
        client->controls.forward = 0;
        if (has_arrived || sim->now >= deadline || sim->is_stopped) {
            return has_arrived;
        }
        Offset way;
        if (is_alive && place.depth == here.depth &&
            route_follow(&route, sim->path_search, &view->terrain, here, place, &way)) {
            client->controls.forward = INPUT_STRIDE;
            sim_turn_to(client, offset_angle(way));
        }
    }
}

bool sim_walk_to(SimClient *client, Position place, Fixed near_enough, Micros deadline) {
    return walk(client, 0, place, near_enough, deadline);
}

bool sim_walk_to_thing(SimClient *client, EntityId id, Fixed near_enough, Micros deadline) {
    return walk(client, id, (Position){0}, near_enough, deadline);
}

/* Receipts come in order, so this one's is known by its number, even if an earlier wait gave up. */
static RequestResult ask(SimClient *client, Request request, Micros deadline, Problem *refusal) {
    SIM_RUN_BY(client->sim, sim_is_joined(client), deadline);
    if (!sim_is_joined(client)) {
        return RESULT_UNANSWERED;
    }
    client->receipts_due++;
    client_request(client->client, request);
    SIM_RUN_BY(client->sim, client->receipts_due == 0 || !sim_is_joined(client), deadline);
    if (client->receipts_due > 0 || !sim_is_joined(client)) {
        return RESULT_UNANSWERED;
    }
    const Receipt *receipt = &sim_message(client, MESSAGE_RECEIPT)->receipt;
    problem_set(refusal, "%s", receipt->reason);
    return receipt->refused ? RESULT_REFUSED : RESULT_DONE;
}

RequestResult sim_say(SimClient *client, const char *text, Micros deadline, Problem *refusal) {
    Request request = {.kind = REQUEST_SAY};
    text_copy(request.chat, sizeof request.chat, text);
    return ask(client, request, deadline, refusal);
}

static RequestResult ask_and_see(SimClient *client, Request request, Micros deadline, Problem *refusal) {
    RequestResult answer = ask(client, request, deadline, refusal);
    bool is_shown =
        answer != RESULT_DONE ||
        await_snapshot_after(client, sim_message(client, MESSAGE_RECEIPT)->receipt.tick, deadline);
    return is_shown ? answer : RESULT_UNANSWERED;
}

RequestResult sim_stage(SimClient *client, const char *order, Micros deadline, Problem *refusal) {
    Request request = {.kind = REQUEST_STAGE};
    text_copy(request.order, sizeof request.order, order);
    /* An order can overtake inputs, and `spawn` goes by where the hero stands and faces. */
    return sim_catch_up(client, deadline) ? ask_and_see(client, request, deadline, refusal)
                                          : RESULT_UNANSWERED;
}

RequestResult sim_party(SimClient *client, PartyAction action, const char *name, Micros deadline,
                        Problem *refusal) {
    Request request = {.kind = REQUEST_PARTY, .party.action = action};
    text_clean(request.party.name, sizeof request.party.name, name);
    return ask_and_see(client, request, deadline, refusal);
}
