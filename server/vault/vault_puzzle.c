#include "server/vault/vault_puzzle.h"

#include <assert.h>

/* Healing past this is wasted, unless the rules start a hero with more. */
#define FULL_HEALTH 100
#define HEALTH_LIMIT 1000

typedef struct Builder {
    VaultPuzzle *vault;
    const VaultRules *rules;
    Depth depth;
} Builder;

static int32_t at_depth(const Builder *builder, const Section *section, RuleKey key, RuleKey per_depth) {
    int32_t deepest = section_number(&builder->rules->vault, RULE_DEEPEST);
    return section_number(section, key) +
           section_number(section, per_depth) * (CLAMP(builder->depth, 1, deepest) - 1);
}

static RoomContent room_content(const Builder *builder, uint32_t index) {
    const Section *content = &builder->rules->contents[index];
    RoomContent room = {.item = content_item(content),
                        .monsters = (uint8_t)section_number(content, RULE_MONSTERS),
                        .content = (uint8_t)index};
    /* Depth never turns a trap into a cure, or a potion into poison. */
    int32_t base = section_number(content, RULE_HEALTH);
    int32_t health = at_depth(builder, content, RULE_HEALTH, RULE_HEALTH_PER_DEPTH);
    room.health = (int16_t)CLAMP(health, base > 0 ? 1 : -HEALTH_LIMIT, base < 0 ? -1 : HEALTH_LIMIT);
    if (thing_has(room.item, TREASURE)) {
        int32_t value = at_depth(builder, content, RULE_VALUE, RULE_VALUE_PER_DEPTH);
        room.value = (uint16_t)CLAMP(value, 1, section_number(&builder->rules->vault, RULE_CHEST_CAP));
    }
    return room;
}

static Tally tally_of(const Builder *builder, const int32_t *factors, int32_t start, int32_t ceiling) {
    Tally tally = {.start = start, .ceiling = ceiling};
    for (uint32_t i = 0; i < builder->rules->content_count; i++) {
        RoomContent room = builder->vault->contents[i];
        tally.scores[i] = factors[SCORE_HEALTH] * room.health + factors[SCORE_MONSTERS] * room.monsters +
                          factors[SCORE_CHESTS] * thing_has(room.item, TREASURE) +
                          factors[SCORE_KEYS] * thing_has(room.item, UNLOCKS) +
                          factors[SCORE_VALUE] * room.value;
        for (uint32_t score = SCORE_OWN; score < builder->rules->score_count; score++) {
            tally.scores[i] += factors[score] * builder->rules->contents[i].scores[score];
        }
    }
    return tally;
}

/* Each key of the file becomes a constraint of its own, so that a conflict can be traced to lines. */
static Constraint *add(const Builder *builder, const Section *section, RuleKey key, ConstraintKind kind) {
    VaultPuzzle *vault = builder->vault;
    uint32_t index = vault->puzzle.constraint_count++;
    assert(index < VAULT_MAX_CONSTRAINTS);
    vault->origins[index] = (Origin){section, key};
    vault->constraints[index] = (Constraint){.kind = kind, .least = -UNBOUNDED, .most = UNBOUNDED};
    return &vault->constraints[index];
}

/* Adds whichever of the two keys the section sets, with the values and tally of `model`. */
static void add_limits(const Builder *builder, const Section *section, RuleKey least, RuleKey most,
                       const Constraint *model) {
    for (RuleKey key = least; key <= most; key++) {
        if (section_sets(section, key)) {
            Constraint *constraint = add(builder, section, key, model->kind);
            constraint->values = model->values;
            constraint->tally = model->tally;
            *(key == least ? &constraint->least : &constraint->most) = section_number(section, key);
        }
    }
}

static void add_ends(const Builder *builder) {
    const Section *section = &builder->rules->vault;
    for (RuleKey key = RULE_ENTRANCE; key <= RULE_EXIT; key++) {
        Constraint *only = add(builder, section, key, CONSTRAINT_ONLY);
        only->node = key == RULE_EXIT ? builder->vault->puzzle.node_count - 1 : 0;
        only->values = section->settings[key].contents;
    }
}

static Constraint *add_share(const Builder *builder, RuleKey key, int32_t least, int32_t most) {
    const Section *health = &builder->rules->health;
    int32_t start = section_number(health, RULE_START);
    int32_t margin = at_depth(builder, health, RULE_MARGIN, RULE_MARGIN_PER_DEPTH);
    Constraint *share = add(builder, health, key, CONSTRAINT_SHARE);
    share->least = least;
    share->most = most;
    share->fatal = MAX(margin, 0);
    share->tally =
        tally_of(builder, (int32_t[RULES_MAX_SCORES]){[SCORE_HEALTH] = 1}, start, MAX(start, FULL_HEALTH));
    return share;
}

static void add_health(const Builder *builder) {
    const Section *health = &builder->rules->health;
    add_share(builder, RULE_LEAST_SURVIVABLE, section_number(health, RULE_LEAST_SURVIVABLE), 100);
    if (builder->vault->puzzle.node_count < (uint32_t)section_number(health, RULE_HARSH_FROM_ROOMS)) {
        return;
    }
    if (section_sets(health, RULE_MOST_SURVIVABLE)) {
        add_share(builder, RULE_MOST_SURVIVABLE, 0, section_number(health, RULE_MOST_SURVIVABLE));
    }
    if (section_sets(health, RULE_NEEDS)) {
        Constraint *without = add_share(builder, RULE_NEEDS, 0, 0);
        for (ValueSet needed = health->settings[RULE_NEEDS].contents; needed; needed &= needed - 1) {
            without->tally.scores[__builtin_ctz(needed)] = 0;
        }
    }
}

static void add_locks(const Builder *builder, Random *random) {
    const Section *locks = &builder->rules->locks;
    if (random_percent(random, (uint32_t)section_number(locks, RULE_CHANCE))) {
        int32_t most = section_sets(locks, RULE_MOST) ? section_number(locks, RULE_MOST) : 1;
        int32_t least = MAX(section_number(locks, RULE_LEAST), 1);
        add(builder, locks, RULE_CHANCE, CONSTRAINT_LOCKS)->aim =
            random_between(random, least, MAX(least, most));
    } else if (section_number(locks, RULE_LEAST) == 0) {
        return;
    }
    add_limits(builder, locks, RULE_LEAST, RULE_MOST, &(Constraint){.kind = CONSTRAINT_LOCKS});
    Constraint *key_first = add(builder, NULL, RULE_KEYS, CONSTRAINT_TO_PASS);
    key_first->least = 1;
    key_first->tally = tally_of(builder, (int32_t[RULES_MAX_SCORES]){[SCORE_KEYS] = 1}, 0, 1);
}

static void add_content(const Builder *builder, const Section *content, ValueSet itself) {
    bool too_shallow = builder->depth < section_number(content, RULE_FROM_DEPTH);
    if (too_shallow || builder->depth > section_number(content, RULE_TO_DEPTH)) {
        Constraint *none =
            add(builder, content, too_shallow ? RULE_FROM_DEPTH : RULE_TO_DEPTH, CONSTRAINT_COUNT);
        none->values = itself;
        none->most = 0;
        return;
    }
    add_limits(builder, content, RULE_LEAST, RULE_MOST,
               &(Constraint){.kind = CONSTRAINT_COUNT, .values = itself});
    for (RuleKey key = RULE_NEVER_BESIDE; key <= RULE_MUST_BE_BESIDE; key++) {
        if (section_sets(content, key)) {
            Constraint *rule =
                add(builder, content, key, key == RULE_MUST_BE_BESIDE ? CONSTRAINT_BESIDE : CONSTRAINT_APART);
            ValueSet listed = content->settings[key].contents;
            rule->values = itself;
            rule->others = key == RULE_ONLY_BESIDE ? ~listed : listed;
        }
    }
}

static void add_path(const Builder *builder, const Section *path) {
    Constraint model = {.kind = CONSTRAINT_ALWAYS,
                        .tally =
                            tally_of(builder, path->scores, section_number(path, RULE_START), UNBOUNDED)};
    add_limits(builder, path, RULE_LEAST, RULE_MOST, &model);
    model.kind = CONSTRAINT_AT_END;
    add_limits(builder, path, RULE_END_LEAST, RULE_END_MOST, &model);
}

void vault_puzzle_from_graph(VaultPuzzle *vault, const VaultRules *rules, const Puzzle *rooms, Depth depth,
                             uint64_t seed) {
    Builder builder = {vault, rules, depth};
    Random random = {seed};
    vault->seed = random_next(&random);
    vault->puzzle = (Puzzle){.node_count = rooms->node_count,
                             .edge_count = rooms->edge_count,
                             .edges = rooms->edges,
                             .value_count = rules->content_count,
                             .constraints = vault->constraints};
    for (uint32_t i = 0; i < rules->content_count; i++) {
        int32_t weight = at_depth(&builder, &rules->contents[i], RULE_WEIGHT, RULE_WEIGHT_PER_DEPTH);
        vault->puzzle.weights[i] = (uint16_t)MAX(weight, 0);
        vault->contents[i] = room_content(&builder, i);
    }
    add_ends(&builder);
    add_health(&builder);
    add_locks(&builder, &random);
    for (uint32_t i = 0; i < rules->content_count; i++) {
        add_content(&builder, &rules->contents[i], 1U << i);
    }
    for (const Section *count = rules->counts; count < rules->counts + rules->count_count; count++) {
        add_limits(&builder, count, RULE_LEAST, RULE_MOST,
                   &(Constraint){.kind = CONSTRAINT_COUNT, .values = count->settings[RULE_OF].contents});
    }
    for (uint32_t i = 0; i < rules->path_count; i++) {
        add_path(&builder, &rules->paths[i]);
    }
}

void vault_puzzle_from_layout(VaultPuzzle *vault, const VaultRules *rules, const VaultLayout *layout,
                              uint64_t seed, uint32_t refills) {
    for (int i = 0; i < layout->passage_count; i++) {
        vault->passages[i] = (GraphEdge){layout->passages[i].from, layout->passages[i].to};
    }
    Puzzle rooms = {
        .node_count = layout->room_count, .edge_count = layout->passage_count, .edges = vault->passages};
    vault_puzzle_from_graph(vault, rules, &rooms, layout->sector.depth,
                            hash_add(place_hash(seed, PURPOSE_VAULT_FILLING, layout->sector), refills));
}
