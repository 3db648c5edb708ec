#include "client/kit/script_player.h"

#include <string.h>

static void forget(ScriptPlayer *script_player, size_t index) {
    script_player->news_count--;
    memmove(&script_player->news[index], &script_player->news[index + 1],
            (script_player->news_count - index) * sizeof(ServerMessage));
}

static void remember(ScriptPlayer *script_player, const ServerMessage *message) {
    if (script_player->news_count == SCRIPT_PLAYER_NEWS_MAX) {
        forget(script_player, 0);
    }
    script_player->news[script_player->news_count++] = *message;
}

static void remember_event(ScriptPlayer *script_player, EventKind kind) {
    remember(script_player, &(ServerMessage){.kind = MESSAGE_EVENT, .event = {.kind = kind}});
}

bool script_player_locate(const View *view, EntityId id, Position *position) {
    for (size_t i = 0; i < view->thing_count; i++) {
        if (view->things[i].id == id && view->things[i].look.pose != POSE_SPENT) {
            *position = view->things[i].position;
            return true;
        }
    }
    for (size_t i = 0; i < view->ghost_count; i++) {
        if (ghost_entity_id(&view->ghosts[i].ghost) == id && ghost_is_solid(view->ghosts[i].state)) {
            *position = view->ghosts[i].position;
            return true;
        }
    }
    return false;
}

void script_player_face(ScriptPlayer *script_player, const View *view, Angle heading) {
    script_player->target = 0;
    script_player->controls.turn = angle_turn(view->body.heading, heading);
}

static void observe(ScriptPlayer *script_player, const View *view) {
    Position target;
    if (script_player->target && script_player_locate(view, script_player->target, &target)) {
        script_player->controls.turn =
            angle_turn(view->body.heading, offset_angle(position_offset(view->body.position, target)));
    }
    /* These two come in snapshots, not as notices. */
    const ClientState *state = client_state(script_player->connection.client);
    for (; script_player->hits_noted < state->counts.hits; script_player->hits_noted++) {
        remember_event(script_player, EVENT_HIT);
    }
    if (view->is_own && view->status.vitals.hurt.tick > script_player->hurt_noted) {
        script_player->hurt_noted = view->status.vitals.hurt.tick;
        remember_event(script_player, EVENT_DAMAGE);
    }
    script_player->welcome = state->welcome;
}

void script_player_update(ScriptPlayer *script_player, View *view, Micros now) {
    Client *client = script_player->connection.client;
    client_update(client, now, script_player->controls);
    script_player->controls = (Controls){0};
    if (client_view(client, view)) {
        observe(script_player, view);
    }
    for (ServerMessage message; client_next_message(client, &message);) {
        if (message.kind == MESSAGE_EVENT || message.kind == MESSAGE_CHAT) {
            remember(script_player, &message);
        }
    }
}

bool script_player_take_event(ScriptPlayer *script_player, EventKind kind, const char *name) {
    for (size_t i = 0; i < script_player->news_count; i++) {
        const ServerMessage *message = &script_player->news[i];
        if (message->kind == MESSAGE_EVENT && message->event.kind == kind &&
            strcmp(message->event.name, name) == 0) {
            forget(script_player, i);
            return true;
        }
    }
    return false;
}

bool script_player_take_chat(ScriptPlayer *script_player, const char *part, const char *name) {
    char clean[CHAT_SIZE];
    text_clean(clean, sizeof clean, part);
    for (size_t i = 0; i < script_player->news_count; i++) {
        const ServerMessage *message = &script_player->news[i];
        if (message->kind == MESSAGE_CHAT && strstr(message->chat.text, clean) &&
            (!*name || strcmp(message->chat.name, name) == 0)) {
            forget(script_player, i);
            return true;
        }
    }
    return false;
}
