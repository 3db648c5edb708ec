/* What a simulated client does that takes time. Each call runs the Sim until it is done, or until `deadline`.
 * None reaches into the server, so each works against any. */
#pragma once

#include "client/kit/sim.h"

typedef enum RequestResult { RESULT_DONE, RESULT_REFUSED, RESULT_UNANSWERED } RequestResult;

static inline bool sim_is_alive(SimClient *client) {
    return sim_is_joined(client) && sim_view(client)->status.life == LIFE_ALIVE;
}

/* Both turn at once, as a mouse would. */
void sim_turn_to(SimClient *client, Angle heading);
void sim_face(SimClient *client, Position target);

/* Until the server has acted on all that the client has done, and a snapshot shows it. */
bool sim_catch_up(SimClient *client, Micros deadline);

/* By the shortest way. Returns whether the client got that near, or was moved by the server on the way. */
bool sim_walk_to(SimClient *client, Position place, Fixed near_enough, Micros deadline);

/* The same for a player or thing, which may move. */
bool sim_walk_to_thing(SimClient *client, EntityId id, Fixed near_enough, Micros deadline);

/* Done means that the server has sent the line to its listeners. */
RequestResult sim_say(SimClient *client, const char *text, Micros deadline, Problem *refusal);

/* Gives a staging order. Once it is done, the client's own status shows what it did. */
RequestResult sim_stage(SimClient *client, const char *order, Micros deadline, Problem *refusal);

/* `name` is empty for an action that needs none. Once it is done, the client's roster shows it. */
RequestResult sim_party(SimClient *client, PartyAction action, const char *name, Micros deadline,
                        Problem *refusal);
