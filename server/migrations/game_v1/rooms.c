#include "server/migrations/game_v1/rooms.h"

#include "server/migrations/game_v1/guards.h"
#include "server/migrations/game_v1/party.h"
#include "server/migrations/game_v1/run.h"

#define AWAKEN_RANGE (8 * FIXED_ONE)
#define GUARD_POST_RANGE (18 * FIXED_ONE)
#define PICK_UP_RANGE FIXED_RATIO(6, 10)
#define HOLE_RANGE FIXED_RATIO(4, 10)
#define FLASK_SIZE 60

/* A trap is often noticed, and more often by the heroes who get deep, so one that springs does this much of
 * its room's score. */
static int trap_damage_percent(Depth depth) {
    return 160 + 10 * MIN(depth, 6);
}

void v1_rooms_scan(Game *game, Player *player) {
    Position here = player_position(player);
    Cell sector = sector_of(position_cell(here));
    Vault *vault = v1_vault_find(game, sector);
    const VaultLayout *layout = vault ? NULL : maze_vault(game->terrain.maze, sector);
    if (layout && position_within(here, cell_centre(vault_doorstep(layout)), AWAKEN_RANGE)) {
        vault = v1_vault_awaken(game, sector);
    }
    if (vault != player->vault) {
        player->vault = vault;
        player->room = -1;
    }
    for (int room = 0; vault && room < vault->layout.room_count; room++) {
        if (vault->rooms[room].revealed &&
            position_within(here, cell_centre(vault_room_middle(&vault->layout, room)), GUARD_POST_RANGE)) {
            v1_guards_post(game, vault, room);
        }
    }
}

static void take_potion(Game *game, Player *player, int healing) {
    int spare = healing - v1_hero_heal(&player->hero, healing);
    player->hero.flask = (int16_t)MIN(player->hero.flask + spare, FLASK_SIZE);
    v1_game_announce(game, player, EVENT_POTION, healing);
}

/* Everyone of the squad who is in the vault gets the whole value, so that nobody races a friend for it. */
static void open_chest(Game *game, Player *opener, uint32_t value) {
    Player *const *squad = v1_party_squad(opener);
    int64_t score = 0;
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        if (squad[i] && player_is_alive(squad[i]) && squad[i]->vault == opener->vault) {
            squad[i]->hero.treasure = MIN(squad[i]->hero.treasure + value, SCORE_MAX);
            score = v1_player_earn(game, squad[i], value);
        }
    }
    v1_game_announce(game, opener, EVENT_CHEST, score);
}

static void drink(Game *game, Player *player, Room *room, int healing) {
    int healed = game_tick(game) >= room->dry_until ? v1_hero_heal(&player->hero, healing) : 0;
    if (healed > 0) {
        room->dry_until = game_tick(game) + SPRING_REFILL_TICKS * healed / MAX(healing, 1);
        v1_game_announce(game, player, EVENT_SPRING, healed);
    }
}

static void touch_item(Game *game, Player *player, Room *room, RoomContent content) {
    switch (content.kind) {
    case ROOM_SPRING:
        drink(game, player, room, MAX(content.health, 0));
        break;
    case ROOM_POTION:
        take_potion(game, player, MAX(content.health, 0));
        break;
    case ROOM_CHEST:
        open_chest(game, player, content.value);
        break;
    case ROOM_KEY:
        player->vault->doors.locked = 0;
        v1_game_announce(game, player, EVENT_KEY, 0);
        break;
    case ROOM_EMPTY:
    case ROOM_GUARDS:
    case ROOM_TRAP:
    case ROOM_KIND_COUNT:
        break;
    }
    room->spent = content.kind != ROOM_SPRING;
}

/* A hidden trap has wires across most of its room. Once noticed, only the thing itself is dangerous. */
static void meet_trap(Game *game, Player *player, Room *room, Position trap, bool just_entered) {
    HeroSheet sheet = v1_hero_sheet(&player->hero);
    if (just_entered && !room->noticed && random_percent(&game->random, sheet.notice_percent)) {
        room->noticed = true;
        v1_game_announce(game, player, EVENT_TRAP_NOTICED, 0);
    }
    Area area = player->vault->layout.rooms[player->room];
    Fixed range =
        room->noticed ? PICK_UP_RANGE : MIN(area.width, area.height) * FIXED_ONE / 2 - BODY_RADIUS / 2;
    if (!player_is_exposed(game, player) || !position_within(player_position(player), trap, range)) {
        return;
    }
    bool disarmed = room->noticed && random_percent(&game->random, sheet.disarm_percent);
    room->spent = room->noticed = true;
    v1_game_announce(game, player, disarmed ? EVENT_TRAP_DISARMED : EVENT_TRAP_SPRUNG, 0);
    if (!disarmed) {
        int cost = -player->vault->filling.rooms[player->room].health;
        v1_player_hurt(game, player, MAX(cost * trap_damage_percent(trap.depth) / 100, 1), HARM_TRAP, trap);
    }
}

void v1_rooms_step(Game *game, Player *player) {
    Vault *vault = player->vault;
    if (!vault) {
        return;
    }
    Position here = player_position(player);
    int previous = player->room;
    player->room = vault_room_at(&vault->layout, position_cell(here));
    if (game_is_turn(game, player->slot, 3)) {
        v1_vault_open_doors(game, player);
    }
    if (player->room < 0) {
        return;
    }
    Room *room = &vault->rooms[player->room];
    RoomContent content = vault->filling.rooms[player->room];
    Position middle = cell_centre(vault_room_middle(&vault->layout, player->room));
    if (!room->spent && content.kind == ROOM_TRAP) {
        meet_trap(game, player, room, middle, player->room != previous);
    } else if (!room->spent && position_within(here, middle, PICK_UP_RANGE)) {
        touch_item(game, player, room, content);
    }
    if (player->room == vault->layout.room_count - 1 && player_is_alive(player) &&
        position_within(here, middle, HOLE_RANGE)) {
        v1_run_descend(game, player);
    }
}
