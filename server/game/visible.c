#include "server/game/visible.h"

#include "server/game/core/ghosts.h"
#include "server/game/core/hunter.h"
#include "server/game/core/projectile.h"

static Pose pose_of_player(const Game *game, const Player *player) {
    if (player_is_alive(player)) {
        return player_is_protected(game, player) ? POSE_PROTECTED : POSE_READY;
    }
    return player_has_run(player) ? POSE_FALLEN : POSE_SPENT;
}

Entity visible_player(const Game *game, const Player *player) {
    const Hero *hero = &player->hero;
    Look look = {.kind = THING_PLAYER,
                 .pose = (uint8_t)pose_of_player(game, player),
                 .health = look_health(hero->health, hero_full_health(hero, game->rules)),
                 .colour = player->party_index % PLAYER_COLOUR_COUNT,
                 .weapon = (uint8_t)hero->weapon};
    Entity entity = entity_of_thing(player->id, look, hero->body.position, hero->body.heading);
    entity.shots = player->shots % 4;
    return entity;
}

static void give(VisibleSink *sink, void *owner, EntityId id, Look look, Position position, Angle heading) {
    sink(owner, entity_of_thing(id, look, position, heading), position);
}

static void give_item(const Game *game, const Item *item, Angle heading, VisibleSink *sink, void *owner) {
    if (item_is_visible(item)) {
        bool is_spent = item->spent || game_tick(game) < item->dry_until;
        Look look = {.kind = (uint8_t)item->kind, .pose = is_spent ? POSE_SPENT : POSE_READY};
        give(sink, owner, item->id, look, item->position, heading);
    }
}

size_t visible_most(const Game *game, VisibleList list) {
    const size_t counts[] = {game->players.count, game->hunters.count, game->active_ghosts.count,
                             game->items.count + game->projectiles.count};
    return counts[list];
}

void visible_list(const Game *game, VisibleList list, VisibleSink *sink, void *owner) {
    for (size_t i = 0; i < visible_most(game, list); i++) {
        if (list == VISIBLE_PLAYERS) {
            const Player *player = game->players.items[i];
            if (player_has_run(player)) {
                sink(owner, visible_player(game, player), player_position(player));
            }
        } else if (list == VISIBLE_HUNTERS) {
            const Hunter *hunter = game->hunters.items[i];
            give(sink, owner, hunter->id, hunter->look, hunter->position, hunter->heading);
        } else if (list == VISIBLE_GHOSTS) {
            const ActiveGhost *active = game->active_ghosts.items[i];
            sink(owner, entity_of_ghost(&active->ghost, active->state), active->whereabouts);
        } else if (i < game->items.count) {
            give_item(game, game->items.items[i], 0, sink, owner);
        } else {
            const Projectile *flying = game->projectiles.items[i - game->items.count];
            give(sink, owner, flying->id, (Look){.kind = (uint8_t)flying->kind}, flying->position,
                 flying->heading);
        }
    }
}

void visible_in_vault(const Game *game, const Vault *vault, VisibleSink *sink, void *owner) {
    Angle heading = (Angle)(side_opposite(vault->layout.gate.side) * ANGLE_QUARTER);
    const Room *last = &vault->rooms[vault->layout.room_count - 1];
    for (const Room *room = vault->rooms; room <= last; room++) {
        if (room->revealed) {
            give_item(game, &room->item, heading, sink, owner);
        }
    }
    if (last->revealed) {
        give(sink, owner, vault->hole_id, (Look){.kind = THING_HOLE}, last->item.position, 0);
    }
}

void visible_signs(const Game *game, const Player *player, VisibleSink *sink, void *owner) {
    const Party *party = player->party;
    if (party->skylight_id && position_within(player_position(player), party->skylight, VIEW_DISTANCE)) {
        give(sink, owner, party->skylight_id, (Look){.kind = THING_SKYLIGHT}, party->skylight, 0);
    }
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        const Player *mate = player_squad(player)[i];
        if (mate && game_tick(game) < mate->marker.until) {
            Look look = {.kind = THING_MARKER, .colour = mate->party_index % PLAYER_COLOUR_COUNT};
            give(sink, owner, mate->marker.id, look, mate->marker.position, 0);
        }
    }
}

Status visible_status(const Game *game, const Player *player) {
    Status status = {.mode = game->settings.mode,
                     .maze = maze_desc(game->terrain.maze),
                     .life = LIFE_SPECTATING,
                     .body.position = cell_centre((Cell){.depth = 1})};
    if (player) {
        const Hero *hero = &player->hero;
        status.life = hero->life;
        status.subject = player->id;
        status.colour = player->party_index % PLAYER_COLOUR_COUNT;
        status.body = hero->body;
        status.stats = hero_stats(hero, game->rules);
        status.sheet = hero_sheet(hero, game->rules);
        status.goal = player->goal;
        status.vitals = player->vitals;
        status.vitals.health = hero->health;
        status.vitals.flask = hero->flask;
    }
    return status;
}
