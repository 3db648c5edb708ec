#include "server/vault/content_table.h"

/* Healing past this is wasted, unless a hero starts with more. */
#define FULL_HEALTH 100
#define HEALTH_LIMIT 1000
#define OIL_LIMIT 1000

/* The traits that give a room its scores. */
#define SCORED_TRAITS (HEALS | HURTS | TREASURE | UNLOCKS | FUELS)

/* A thing of another mode gives way to one that scores alike, or to nothing. */
static ThingKind item_in_mode(ThingKind item, Mode mode) {
    if (thing_is_in_mode(item, mode)) {
        return item;
    }
    Traits traits = thing_row(item)->traits & SCORED_TRAITS;
    for (ThingKind other = THING_NONE; traits && other < THING_KIND_COUNT; other++) {
        if ((thing_row(other)->traits & (SCORED_TRAITS | NEEDED)) == traits &&
            thing_is_in_mode(other, mode)) {
            return other;
        }
    }
    return THING_NONE;
}

static ContentRow row_for_one(const VaultRules *rules, uint32_t index, Depth depth) {
    const Section *content = &rules->contents[index];
    int32_t weight = rules_at_depth(rules, content, RULE_WEIGHT, RULE_WEIGHT_PER_DEPTH, depth);
    ContentRow row = {.room = {.item = item_in_mode(content_item(content), rules->mode),
                               .monsters = (uint8_t)section_number(content, RULE_MONSTERS),
                               .content = (uint8_t)index},
                      .weight = (uint16_t)MAX(weight, 0)};
    RoomContent *room = &row.room;
    /* Depth never turns a trap into a cure, or a potion into poison. */
    int32_t base = section_number(content, RULE_HEALTH);
    int32_t health = rules_at_depth(rules, content, RULE_HEALTH, RULE_HEALTH_PER_DEPTH, depth);
    room->health = (int16_t)CLAMP(health, base > 0 ? 1 : -HEALTH_LIMIT, base < 0 ? -1 : HEALTH_LIMIT);
    if (thing_has(room->item, TREASURE)) {
        int32_t value = rules_at_depth(rules, content, RULE_VALUE, RULE_VALUE_PER_DEPTH, depth);
        room->value = (uint16_t)CLAMP(value, 1, section_number(&rules->vault, RULE_CHEST_CAP));
    }
    room->oil = (uint16_t)(thing_has(room->item, FUELS) ? section_number(content, RULE_OIL) : 0);

    row.scores[SCORE_HEALTH] = room->health;
    row.scores[SCORE_MONSTERS] = room->monsters;
    row.scores[SCORE_CHESTS] = thing_has(room->item, TREASURE);
    row.scores[SCORE_KEYS] = thing_has(room->item, UNLOCKS);
    row.scores[SCORE_VALUE] = room->value;
    row.scores[SCORE_OIL] = section_number(content, RULE_OIL);
    for (uint32_t score = SCORE_OWN; score < rules->score_count; score++) {
        row.scores[score] = content->scores[score];
    }
    return row;
}

/* What a key of [party] adds up to, as a percentage. */
static int32_t party_percent(const VaultRules *rules, RuleKey key, int size) {
    return section_number(&rules->party, key) * (size - 1);
}

static void scale_for_party(ContentRow *row, const VaultRules *rules, int size, HealthBudget budget) {
    RoomContent *room = &row->room;
    const Section *content = &rules->contents[room->content];
    int32_t burnt = section_number(&rules->oil, RULE_PER_ROOM) +
                    section_number(&rules->oil, RULE_PER_GUARD) * room->monsters;
    int32_t supplies = 100 + party_percent(rules, RULE_SUPPLIES, size);
    int32_t health = room->health;
    if (room->monsters > 0) {
        health = health * (100 + party_percent(rules, RULE_DANGER, size)) / 100;
        int32_t joining = (party_percent(rules, RULE_MORE_GUARDS, size) + 50) / 100;
        room->monsters = (uint8_t)MIN(room->monsters + joining, GUARDS_PER_ROOM_MAX);
    } else if (health > 0) {
        health = health * supplies / 100;
    }
    if (section_number(content, RULE_WHERE) == PLACE_DEADLY) {
        health = MIN(health, (budget.fatal - budget.ceiling) * size);
    }
    room->health = (int16_t)health;
    room->oil = (uint16_t)(room->oil * supplies / 100);
    /* Shares are rounded against the party. */
    row->health_each = (health < 0 ? health - size + 1 : health) / size;
    row->oil_each = room->oil / size - burnt;
}

/* The list repeats for the guards past its end. */
static void name_guards(RoomContent *room, const VaultRules *rules) {
    const ThingList *named = &rules->contents[room->content].guards;
    for (int i = 0; named->count > 0 && i < room->monsters; i++) {
        ThingKind kind = named->kinds[i % named->count];
        room->guard_kinds[i] = thing_is_in_mode(kind, rules->mode) ? kind : THING_NONE;
    }
}

void content_table_build(ContentTable *table, const VaultRules *rules, Depth depth, const VaultParty *party) {
    int32_t supposed = vault_rules_start_health(rules);
    int32_t start = party ? CLAMP(party->health, 1, HEALTH_LIMIT) : supposed;
    int32_t margin = MAX(rules_at_depth(rules, &rules->health, RULE_MARGIN, RULE_MARGIN_PER_DEPTH, depth), 0);
    /* A battered party has less to spare, and would otherwise start below the margin. */
    table->health = (HealthBudget){start, MAX(start, FULL_HEALTH), margin * MIN(start, supposed) / supposed};
    table->oil_start = party ? CLAMP(party->oil_seconds, 0, OIL_LIMIT)
                             : mode_rules(rules->mode)->torch_fuel_ticks / TICKS_PER_SECOND;
    for (uint32_t i = 0; i < rules->content_count; i++) {
        ContentRow *row = &table->rows[i];
        *row = row_for_one(rules, i, depth);
        scale_for_party(row, rules, party ? CLAMP(party->size, 1, VAULT_PARTY_MAX) : 1, table->health);
        name_guards(&row->room, rules);
    }
}
