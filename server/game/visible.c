#include "server/game/visible.h"

#include "common/world/ability.h"
#include "server/game/core/effect.h"
#include "server/game/core/ghosts.h"
#include "server/game/core/hunter.h"
#include "server/game/core/player.h"
#include "server/game/core/projectile.h"
#include "server/game/core/torch.h"
#include "server/game/expedition/choosing.h"
#include "server/game/expedition/expedition.h"
#include "server/game/roamers.h"

static Pose pose_of_player(const Game *game, const Player *player) {
    if (player_is_moving(player)) {
        return player_is_protected(game, player) ? POSE_PROTECTED : POSE_READY;
    }
    return player_has_run(player) ? POSE_FALLEN : POSE_SPENT;
}

Entity visible_player(const Game *game, const Player *player) {
    const Hero *hero = &player->hero;
    Look look = {.kind = hero->life == LIFE_WISP ? THING_WISP : THING_PLAYER,
                 .pose = (uint8_t)pose_of_player(game, player),
                 .health = look_health(hero->health, hero_full_health(hero, game->rules)),
                 .colour = player->colour,
                 .weapon = (uint8_t)hero->weapon};
    if (rules_are_dark(game->rules)) {
        look.carried = (uint8_t)player->carried;
        look.light = (uint8_t)(torch_reach(game, player) / LOOK_STEP);
        look.oil = look_health(hero->fuel_ticks, game->rules->torch_fuel_ticks);
        BodyStats stats = hero_stats(hero, game->rules);
        look.calling = (uint8_t)build_calling(&hero->build);
        look.is_using_ability = player_is_alive(player) && ability_gesture(&hero->body, &stats) > 0;
        look.is_ready = player->is_ready;
        look.is_torch_away = player->planted_torch != 0;
    }
    Entity entity = entity_of_thing(player->id, look, hero->body.position, hero->body.heading);
    entity.shots = player->shots % 4;
    return entity;
}

static void give(VisibleSink *sink, void *owner, EntityId id, Look look, Position position, Angle heading) {
    sink(owner, entity_of_thing(id, look, position, heading), position);
}

static void give_item(const Game *game, const Item *item, Angle heading, Fixed size, VisibleSink *sink,
                      void *owner) {
    if (item_is_visible(item)) {
        bool is_spent = item->spent || game_tick(game) < item->dry_until;
        Look look = {.kind = (uint8_t)item->kind,
                     .pose = is_spent ? POSE_SPENT : POSE_READY,
                     .size = (uint8_t)(size / LOOK_STEP)};
        int burn_ticks = thing_row(item->kind)->item.burn_ticks;
        if (burn_ticks > 0) {
            /* In tenths, so that it seldom has to be sent. */
            look.oil = (uint8_t)(CLAMP((game_tick(game) - item->dropped_at) * 10 / burn_ticks, 0, 10) * 10);
        }
        if (thing_row(item->kind)->item.ward_ticks > 0) {
            look.health = look_health(item->amount, thing_row(item->kind)->item.amount);
        }
        give(sink, owner, item->id, look, item->position, heading);
    }
}

size_t visible_most(const Game *game, VisibleList list) {
    const size_t counts[] = {game->players.count, game->hunters.count, game->active_ghosts.count,
                             game->items.count + game->projectiles.count + (game->expedition.gloam_id != 0) +
                                 game->effects.count};
    return counts[list];
}

void visible_list(const Game *game, VisibleList list, VisibleSink *sink, void *owner) {
    for (size_t i = 0; i < visible_most(game, list); i++) {
        if (list == VISIBLE_PLAYERS) {
            const Player *player = game->players.items[i];
            if (player_has_run(player) || player_is_moving(player)) {
                sink(owner, visible_player(game, player), player_position(player));
            }
        } else if (list == VISIBLE_HUNTERS) {
            const Hunter *hunter = game->hunters.items[i];
            give(sink, owner, hunter->id, hunter->look, hunter->position, hunter->heading);
        } else if (list == VISIBLE_GHOSTS) {
            const ActiveGhost *active = game->active_ghosts.items[i];
            sink(owner, entity_of_ghost(&active->ghost, active->state, active->shove), active->whereabouts);
        } else if (visible_most(game, list) - i <= game->effects.count) {
            const Effect *effect = game->effects.items[visible_most(game, list) - i - 1];
            Look look = {.kind = (uint8_t)effect->kind, .size = (uint8_t)(effect->size / LOOK_STEP)};
            give(sink, owner, effect->id, look, effect->position, effect->heading);
        } else if (i < game->items.count) {
            give_item(game, game->items.items[i], 0, 0, sink, owner);
        } else if (i == game->items.count + game->projectiles.count) {
            const Expedition *expedition = &game->expedition;
            give(sink, owner, expedition->gloam_id, (Look){.kind = THING_GLOAM}, expedition->gloam,
                 expedition->gloam_heading);
        } else {
            const Projectile *flying = game->projectiles.items[i - game->items.count];
            give(sink, owner, flying->id, (Look){.kind = (uint8_t)flying->kind, .colour = flying->colour},
                 flying->position, flying->heading);
        }
    }
}

/* A rune stands just inside each onward door of an open room, and faces into that room. */
static void give_signs(const Vault *vault, VisibleSink *sink, void *owner) {
    const VaultLayout *layout = &vault->layout;
    for (int door = 0; door < layout->passage_count; door++) {
        Passage passage = layout->passages[door];
        if (vault->rooms[passage.from].revealed) {
            Angle inward = (Angle)(side_opposite(passage.doorway.side) * ANGLE_QUARTER);
            Position place = position_add(vault_door_position(layout, door),
                                          offset_scale(offset_toward(inward), FIXED_ONE / 8));
            Look look = {.kind = THING_RUNE, .symbol = (uint8_t)vault->rooms[passage.to].rune};
            give(sink, owner, vault->first_sign_id + (EntityId)door, look, place, inward);
        }
    }
    for (int room = 0; vault->plated && room < layout->room_count; room++) {
        for (int plate = 0; plate < 2 && vault->rooms[room].revealed && vault_has_plates(vault, room);
             plate++) {
            Look look = {.kind = THING_PLATE,
                         .pose = vault->plates_held[plate] >> room & 1 ? POSE_SPENT : POSE_READY};
            give(sink, owner, vault->first_sign_id + (EntityId)(VAULT_MAX_PASSAGES + 2 * room + plate), look,
                 vault_plate(vault, room, plate), 0);
        }
    }
}

void visible_in_vault(const Game *game, const Vault *vault, VisibleSink *sink, void *owner) {
    Angle heading = (Angle)(side_opposite(vault->layout.gate.side) * ANGLE_QUARTER);
    const Room *last = &vault->rooms[vault->layout.room_count - 1];
    for (const Room *room = vault->rooms; room <= last; room++) {
        if (room->revealed) {
            Fixed radius = vault_item_radius(game, vault, (int)(room - vault->rooms));
            give_item(game, &room->item, heading, radius > thing_row(room->item.kind)->radius ? radius : 0,
                      sink, owner);
        }
    }
    if (game->rules->has_runes) {
        give_signs(vault, sink, owner);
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
            Look look = {
                .kind = THING_MARKER, .colour = mate->colour, .target = (uint8_t)mate->marker.target};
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
        status.colour = player->colour;
        status.body = hero->body;
        status.stats = player_stats(game, player);
        status.sheet = hero_sheet(hero, game->rules);
        status.build = hero->build;
        status.offer = choosing_offer(game, player);
        status.goal = player->goal;
        status.journey = game->rules->has_camps ? expedition_journey(game, player) : (Journey){0};
        status.journey.is_wave = status.journey.phase == JOURNEY_DEPTH && !hero->is_in_camp &&
                                 !game->is_peaceful && !roamers_are_quiet(game, player);
        status.vitals = player->vitals;
        status.vitals.health = hero->health;
        status.vitals.flask = hero->flask;
    }
    return status;
}
