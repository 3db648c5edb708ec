#include "client/bots/actor.h"

#include <string.h>

static void forget(Actor *actor, size_t index) {
    actor->news_count--;
    memmove(&actor->news[index], &actor->news[index + 1], (actor->news_count - index) * sizeof(Notice));
}

static void remember(Actor *actor, const Notice *notice) {
    if (actor->news_count == ACTOR_NEWS_MAX) {
        forget(actor, 0);
    }
    actor->news[actor->news_count++] = *notice;
}

static void remember_event(Actor *actor, EventKind kind) {
    remember(actor, &(Notice){.kind = NOTICE_EVENT, .event = {.kind = kind}});
}

bool actor_locate(const View *view, EntityId id, Position *position) {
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

void actor_face(Actor *actor, const View *view, Angle heading) {
    actor->target = 0;
    actor->controls.turn = angle_turn(view->body.heading, heading);
}

static void observe(Actor *actor, const View *view) {
    Position target;
    if (actor->target && actor_locate(view, actor->target, &target)) {
        actor->controls.turn =
            angle_turn(view->body.heading, offset_angle(position_offset(view->body.position, target)));
    }
    /* These two come in snapshots, not as notices. */
    const ClientState *state = client_state(actor->guest.client);
    for (; actor->hits_noted < state->counts.hits; actor->hits_noted++) {
        remember_event(actor, EVENT_HIT);
    }
    if (view->is_own && view->status.vitals.hurt.tick > actor->hurt_noted) {
        actor->hurt_noted = view->status.vitals.hurt.tick;
        remember_event(actor, EVENT_DAMAGE);
    }
    actor->welcome = state->welcome;
}

void actor_update(Actor *actor, View *view, Micros now) {
    Client *client = actor->guest.client;
    client_update(client, now, actor->controls);
    actor->controls = (Controls){0};
    if (client_view(client, view)) {
        observe(actor, view);
    }
    for (Notice notice; client_next_notice(client, &notice);) {
        if (notice.kind == NOTICE_EVENT || notice.kind == NOTICE_CHAT) {
            remember(actor, &notice);
        }
    }
}

bool actor_take_event(Actor *actor, EventKind kind, const char *name) {
    for (size_t i = 0; i < actor->news_count; i++) {
        const Notice *notice = &actor->news[i];
        if (notice->kind == NOTICE_EVENT && notice->event.kind == kind &&
            strcmp(notice->event.name, name) == 0) {
            forget(actor, i);
            return true;
        }
    }
    return false;
}

bool actor_take_chat(Actor *actor, const char *part, const char *name) {
    char clean[CHAT_SIZE];
    text_clean(clean, sizeof clean, part);
    for (size_t i = 0; i < actor->news_count; i++) {
        const Notice *notice = &actor->news[i];
        if (notice->kind == NOTICE_CHAT && strstr(notice->chat.text, clean) &&
            (!*name || strcmp(notice->chat.name, name) == 0)) {
            forget(actor, i);
            return true;
        }
    }
    return false;
}
