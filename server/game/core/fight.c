#include "server/game/core/fight.h"

#include "server/game/core/player.h"
#include "server/game/core/torch.h"

/* Each mate adds less than a whole hero's worth, since a crowd gets in its own way. */
#define HEALTH_PERCENT_PER_MATE 110

/* For each time that the party has met the warden before. */
#define HEALTH_PERCENT_PER_LAP 60
#define DAMAGE_PERCENT_PER_LAP 40

/* No threat stays on one place for longer, so each wounds once. */
#define WOUND_PAUSE_TICKS TICKS_FROM_MS(1000)

int fight_party_size(const Game *game) {
    int size = 0;
    for (size_t i = 0; i < game->players.count; i++) {
        size += player_has_run(game->players.items[i]);
    }
    return MAX(size, 1);
}

Surroundings fight_surroundings(const Game *game) {
    return (Surroundings){&game->terrain, &game->expedition.plan, game->expedition.fires_lit};
}

/* Health is a share, and the party's size tells only in each blow, so coming and going never moves the bar.
 */
int fight_harm_warden(Game *game, const Player *attacker, int damage) {
    Fight *fight = &game->expedition.fight;
    const ThingRow *row = fight_row(game);
    if (fight->stage != HALL_FIGHT || fight->pose == POSE_SWELLING ||
        (attacker && !player_is_in_hall(attacker))) {
        return 0;
    }
    bool is_open = fight->is_exposed || (fight_phase(game)->opening == OPEN_TO_DARK_EYES && attacker &&
                                         attacker->hero.body.is_shuttered);
    int64_t toughness = (int64_t)row->enemy.health.base *
                        (100 + HEALTH_PERCENT_PER_MATE * (fight_party_size(game) - 1)) *
                        (100 + HEALTH_PERCENT_PER_LAP * hall_lap(game->expedition.depth)) / 100;
    int64_t harm = fight->grazes % toughness +
                   (int64_t)damage * (is_open ? 100 : row->warden.guarded_percent) * WARDEN_FULL_HEALTH;
    /* No blow, however great, skips a phase. */
    int taken = (int)MIN(harm / toughness, MAX(fight->health - fight_phase_end(fight->phase), 0));
    fight->grazes = harm % toughness;
    fight->health -= taken;
    return taken;
}

int fight_threaten(Game *game, Threat threat) {
    Fight *fight = &game->expedition.fight;
    /* It is made to fit what a snapshot can say of it. */
    int ticks = threat_row(&threat)->warning_ticks;
    ticks += (int)(DUE_STEP_TICKS - 1 - (game_tick(game) + ticks + DUE_STEP_TICKS - 1) % DUE_STEP_TICKS);
    threat.age = -ticks;
    if (fight->threat_count < FIGHT_THREATS_MAX) {
        fight->threats[fight->threat_count++] = (PendingThreat){game_new_id(game), threat};
    }
    return ticks;
}

static void wound(Game *game, Player *player, const Threat *threat) {
    Fight *fight = &game->expedition.fight;
    const ThreatRow *row = threat_row(threat);
    Surroundings surroundings = fight_surroundings(game);
    if (game_tick(game) < player->next_threat_hurt || !player_is_exposed(game, player) ||
        threat_spares(threat, &player->hero.body, &surroundings)) {
        return;
    }
    Depth depth = game->expedition.depth;
    player->next_threat_hurt = game_tick(game) + WOUND_PAUSE_TICKS;
    fight->has_caught |= player->id == fight->prey && threat->kind == fight->move;
    torch_spend(player, row->oil_ticks);
    player_hurt(game, player, row->damage * (100 + DAMAGE_PERCENT_PER_LAP * hall_lap(depth)) / 100,
                hall_warden(depth), fight->position);
}

static void douse_fires(Expedition *expedition, const Threat *threat) {
    for (int i = 0; i < expedition->plan.fire_count; i++) {
        if (position_within(threat->origin, cell_centre(expedition->plan.fires[i].cell),
                            threat_row(threat)->dousing_reach)) {
            expedition->fires_lit &= ~(1U << i);
        }
    }
}

void fight_step_threats(Game *game) {
    Fight *fight = &game->expedition.fight;
    for (size_t i = fight->threat_count; i-- > 0;) {
        PendingThreat *pending = &fight->threats[i];
        Threat *threat = &pending->threat;
        pending->id = pending->id ? pending->id : game_new_id(game);
        if (++threat->age == 0 && threat_row(threat)->dousing_reach > 0) {
            douse_fires(&game->expedition, threat);
        }
        for (size_t p = 0; p < game->players.count; p++) {
            if (threat_strikes(threat, player_position(game->players.items[p]))) {
                wound(game, game->players.items[p], threat);
            }
        }
        if (threat->age >= threat_span(threat)) {
            *pending = fight->threats[--fight->threat_count];
        }
    }
}

void fight_settle(Game *game, Player *player) {
    const Fight *fight = &game->expedition.fight;
    for (size_t i = 0; i < fight->threat_count; i++) {
        if (threat_looms_over(&fight->threats[i].threat, player_position(player), 0)) {
            wound(game, player, &fight->threats[i].threat);
        }
    }
}
