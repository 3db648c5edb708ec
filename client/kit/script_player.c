#include "client/kit/script_player.h"

#include "client/kit/sightings.h"

#include <string.h>

static void remember(ScriptPlayer *player, News news) {
    news.at = player->client->sim->now;
    player->news[player->news_count++ % SCRIPT_NEWS_KEPT] = news;
}

static void hear(SimClient *client, const ServerMessage *message) {
    if (message->kind == MESSAGE_EVENT) {
        remember(client->desc.owner, (News){.event = message->event});
    } else if (message->kind == MESSAGE_CHAT) {
        remember(client->desc.owner, (News){.is_chat = true, .chat = message->chat});
    }
}

/* These two come in snapshots, not as messages. */
static void notice_hits_and_wounds(ScriptPlayer *player, const ClientState *state, const View *view) {
    for (; player->hits_noted < state->counts.hits; player->hits_noted++) {
        remember(player, (News){.event = {.kind = EVENT_HIT}});
    }
    const Hurt *hurt = &view->status.vitals.hurt;
    if (view->is_own && hurt->tick > player->hurt_noted) {
        player->hurt_noted = hurt->tick;
        remember(player, (News){.event = {.kind = EVENT_DAMAGE, .thing = hurt->cause}});
    }
}

static void after_update(SimClient *client, Micros now) {
    (void)now;
    ScriptPlayer *player = client->desc.owner;
    const ClientState *state = sim_state(client);
    client->controls.turn = 0;
    client->sim->is_stopped |= player->must_stay && state->phase == CLIENT_ENDED;
    if (state->phase != CLIENT_JOINED) {
        return;
    }
    player->welcome = state->welcome;
    if (client->desc.role == ROLE_PLAYER) {
        client_ask_roster(client->client, 0);
    }
    const View *view = sim_view(client);
    notice_hits_and_wounds(player, state, view);
    effects_update(&player->effects, view);
    Sighting target;
    if (player->target && sighting_find(view, player->target, &target)) {
        client->controls.turn = angle_turn(
            view->body.heading, offset_angle(position_offset(view->body.position, target.position)));
    }
}

bool script_player_connect(ScriptPlayer *player, Sim *sim, const Hello *hello, Problem *problem) {
    script_player_leave(player);
    player->hello = *hello;
    player->client = sim_open(sim,
                              &(SimClientDesc){.name = player->hello.name,
                                               .party = player->hello.party,
                                               .role = hello->role,
                                               .joins_anyway = hello->joins_anyway,
                                               .link = player->link,
                                               .ip = player->local_ip,
                                               .key = &player->key,
                                               .frame = SIM_FRAME,
                                               .after_update = after_update,
                                               .on_message = hear,
                                               .owner = player},
                              problem);
    return player->client != NULL;
}

void script_player_leave(ScriptPlayer *player) {
    if (player->client) {
        sim_leave(player->client);
    }
    player->client = NULL;
    player->must_stay = false;
    player->target = 0;
    player->hits_noted = 0;
}

void script_player_let_go(ScriptPlayer *player) {
    sim_take_brain(player->client);
    player->client->controls = (Controls){0};
    player->target = 0;
}

static bool matches(const News *news, const NewsFilter *filter) {
    if (news->is_used || news->is_chat != (filter->chat != NULL)) {
        return false;
    }
    return (news->is_chat ? strstr(news->chat.text, filter->chat) != NULL
                          : news->event.kind == filter->event) &&
           (!filter->name || strcmp(news->is_chat ? news->chat.name : news->event.name, filter->name) == 0);
}

bool script_player_take(ScriptPlayer *player, const NewsFilter *filter, size_t *from) {
    for (*from = script_player_kept_from(player, *from); *from < player->news_count; ++*from) {
        News *news = &player->news[*from % SCRIPT_NEWS_KEPT];
        if (matches(news, filter)) {
            news->is_used = true;
            return true;
        }
    }
    return false;
}
