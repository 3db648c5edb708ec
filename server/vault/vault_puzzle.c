#include "server/vault/vault_puzzle.h"

#include "server/vault/routes.h"

#include <assert.h>

/* A party that comes with less than the margin may walk this many rooms before it is owed oil. */
#define ROOMS_OF_GRACE 3

typedef struct PuzzleBuilder {
    VaultPuzzle *vault;
    const VaultRules *rules;
    const FillingRequest *request;
    Attempt attempt;
    const bool *exempt; /* NULL, or the rooms that the party is not expected to enter. */
    bool has_deadly_rooms;
} PuzzleBuilder;

static RunningSum running_sum_of(const PuzzleBuilder *builder, const int32_t *factors, int32_t start,
                                 int32_t ceiling) {
    RunningSum sum = {.start = start, .ceiling = ceiling};
    for (uint32_t i = 0; i < builder->rules->content_count; i++) {
        for (uint32_t score = 0; score < builder->rules->score_count; score++) {
            sum.scores[i] += factors[score] * builder->vault->table.rows[i].scores[score];
        }
    }
    return sum;
}

/* Each key of the file becomes a constraint of its own, so that a conflict can be traced to lines. */
static Constraint *add(const PuzzleBuilder *builder, const Section *section, RuleKey key,
                       ConstraintKind kind) {
    VaultPuzzle *vault = builder->vault;
    uint32_t index = vault->puzzle.constraint_count++;
    assert(index < VAULT_MAX_CONSTRAINTS);
    vault->origins[index] = (RuleOrigin){section, key};
    vault->constraints[index] = (Constraint){.kind = kind, .least = -UNBOUNDED, .most = UNBOUNDED};
    return &vault->constraints[index];
}

/* Adds whichever of the two keys the section sets, with the values and sum of `model`. */
static void add_limits(const PuzzleBuilder *builder, const Section *section, RuleKey least, RuleKey most,
                       const Constraint *model) {
    for (RuleKey key = least; key <= most; key++) {
        if (section_sets(section, key)) {
            Constraint *constraint = add(builder, section, key, model->kind);
            constraint->values = model->values;
            constraint->sum = model->sum;
            *(key == least ? &constraint->least : &constraint->most) = section_number(section, key);
        }
    }
}

static void add_ends(const PuzzleBuilder *builder) {
    const Section *section = &builder->rules->vault;
    for (RuleKey key = RULE_ENTRANCE; key <= RULE_EXIT; key++) {
        Constraint *only = add(builder, section, key, CONSTRAINT_ONLY);
        only->node = key == RULE_EXIT ? builder->vault->puzzle.node_count - 1 : 0;
        only->values = section->settings[key].contents;
    }
}

static Constraint *add_share(const PuzzleBuilder *builder, RuleKey key, int32_t least, int32_t most) {
    const ContentTable *table = &builder->vault->table;
    Constraint *share = add(builder, &builder->rules->health, key, CONSTRAINT_SHARE);
    share->least = least;
    share->most = most;
    share->fatal = table->health.fatal;
    share->sum = (RunningSum){.start = table->health.start, .ceiling = table->health.ceiling};
    for (uint32_t i = 0; i < builder->rules->content_count; i++) {
        share->sum.scores[i] = table->rows[i].health_each;
    }
    return share;
}

static void add_health(const PuzzleBuilder *builder) {
    const Section *health = &builder->rules->health;
    /* A party has no other vault to turn to, so it gets a way through whatever the rules say. */
    int32_t least = MAX(section_number(health, RULE_LEAST_SURVIVABLE), builder->request->party ? 1 : 0);
    add_share(builder, RULE_LEAST_SURVIVABLE, builder->attempt == ATTEMPT_ONE_WAY ? 100 : least, 100)
        ->exempt = builder->exempt;
    if (builder->attempt >= ATTEMPT_LENIENT ||
        builder->vault->puzzle.node_count < (uint32_t)section_number(health, RULE_HARSH_FROM_ROOMS)) {
        return;
    }
    if (section_sets(health, RULE_MOST_SURVIVABLE)) {
        add_share(builder, RULE_MOST_SURVIVABLE, 0, section_number(health, RULE_MOST_SURVIVABLE));
    }
    if (section_sets(health, RULE_NEEDS)) {
        Constraint *without = add_share(builder, RULE_NEEDS, 0, 0);
        for (ValueSet needed = health->settings[RULE_NEEDS].contents; needed; needed &= needed - 1) {
            without->sum.scores[__builtin_ctz(needed)] = 0;
        }
    }
}

static void add_oil(const PuzzleBuilder *builder) {
    const Section *oil = &builder->rules->oil;
    const Rules *mode = mode_rules(builder->rules->mode);
    if (!oil->line || !rules_are_dark(mode) || builder->attempt >= ATTEMPT_LENIENT) {
        return;
    }
    const ContentTable *table = &builder->vault->table;
    Constraint *lasts = add(builder, oil, RULE_MARGIN, CONSTRAINT_ALWAYS);
    lasts->exempt = builder->exempt;
    lasts->least = MIN(section_number(oil, RULE_MARGIN),
                       table->oil_start - ROOMS_OF_GRACE * section_number(oil, RULE_PER_ROOM));
    lasts->sum = (RunningSum){.start = table->oil_start,
                              .ceiling = MAX(table->oil_start, mode->torch_fuel_ticks / TICKS_PER_SECOND)};
    for (uint32_t i = 0; i < builder->rules->content_count; i++) {
        lasts->sum.scores[i] = table->rows[i].oil_each;
    }
}

static void add_places(const PuzzleBuilder *builder, const RoomPlacement *places) {
    ValueSet anywhere = rules_contents_placed(builder->rules, PLACE_ANYWHERE);
    const ValueSet allowed[PLACE_COUNT] = {anywhere, rules_contents_placed(builder->rules, PLACE_DEADLY),
                                           anywhere | rules_contents_placed(builder->rules, PLACE_BEYOND)};
    for (uint32_t room = 0; room < builder->vault->puzzle.node_count; room++) {
        Constraint *only = add(builder, &builder->rules->health, RULE_DEADLY_FORKS, CONSTRAINT_ONLY);
        only->node = room;
        only->values = allowed[places[room]];
    }
}

static void add_locks(const PuzzleBuilder *builder, Random *random) {
    const Section *locks = &builder->rules->locks;
    if (random_percent(random, (uint32_t)section_number(locks, RULE_CHANCE))) {
        int32_t most = section_sets(locks, RULE_MOST) ? section_number(locks, RULE_MOST) : 1;
        int32_t least = MAX(section_number(locks, RULE_LEAST), 1);
        add(builder, locks, RULE_CHANCE, CONSTRAINT_LOCKS)->target =
            random_between(random, least, MAX(least, most));
    } else if (section_number(locks, RULE_LEAST) == 0) {
        return;
    }
    add_limits(builder, locks, RULE_LEAST, RULE_MOST, &(Constraint){.kind = CONSTRAINT_LOCKS});
    Constraint *key_first = add(builder, NULL, RULE_KEYS, CONSTRAINT_TO_PASS);
    key_first->least = 1;
    key_first->sum = running_sum_of(builder, (int32_t[RULES_MAX_SCORES]){[SCORE_KEYS] = 1}, 0, 1);
}

/* The key that keeps a content out of a vault, or RULE_KEY_COUNT. */
static RuleKey content_bar(const Section *content, Depth depth, bool has_deadly_rooms) {
    return depth < section_number(content, RULE_FROM_DEPTH)                             ? RULE_FROM_DEPTH
           : depth > section_number(content, RULE_TO_DEPTH)                             ? RULE_TO_DEPTH
           : section_number(content, RULE_WHERE) != PLACE_ANYWHERE && !has_deadly_rooms ? RULE_WHERE
                                                                                        : RULE_KEY_COUNT;
}

static void add_content(const PuzzleBuilder *builder, const Section *content, ValueSet itself) {
    RuleKey bar = content_bar(content, builder->request->depth, builder->has_deadly_rooms);
    if (bar != RULE_KEY_COUNT) {
        Constraint *none = add(builder, content, bar, CONSTRAINT_COUNT);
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

static void add_count(const PuzzleBuilder *builder, const Section *count) {
    ValueSet counted = count->settings[RULE_OF].contents;
    /* A count of what goes with deadly rooms means nothing in a vault that has none. */
    if (builder->has_deadly_rooms || counted & rules_contents_placed(builder->rules, PLACE_ANYWHERE)) {
        add_limits(builder, count, RULE_LEAST, RULE_MOST,
                   &(Constraint){.kind = CONSTRAINT_COUNT, .values = counted});
    }
}

static void add_path(const PuzzleBuilder *builder, const Section *path) {
    Constraint model = {
        .kind = CONSTRAINT_ALWAYS,
        .sum = running_sum_of(builder, path->scores, section_number(path, RULE_START), UNBOUNDED)};
    add_limits(builder, path, RULE_LEAST, RULE_MOST, &model);
    model.kind = CONSTRAINT_AT_END;
    add_limits(builder, path, RULE_END_LEAST, RULE_END_MOST, &model);
}

static void build(const PuzzleBuilder *builder, const Puzzle *rooms) {
    VaultPuzzle *vault = builder->vault;
    const VaultRules *rules = builder->rules;
    Random random = {builder->request->seed};
    vault->seed = random_next(&random);
    vault->puzzle = (Puzzle){.node_count = rooms->node_count,
                             .edge_count = rooms->edge_count,
                             .edges = rooms->edges,
                             .value_count = rules->content_count,
                             .constraints = vault->constraints};
    content_table_build(&vault->table, rules, builder->request->depth, builder->request->party);
    for (uint32_t i = 0; i < rules->content_count; i++) {
        vault->puzzle.weights[i] = vault->table.rows[i].weight;
    }
    add_ends(builder);
    add_health(builder);
    add_oil(builder);
    add_locks(builder, &random);
    for (uint32_t i = 0; i < rules->content_count; i++) {
        add_content(builder, &rules->contents[i], 1U << i);
    }
    for (const Section *count = rules->counts; count < rules->counts + rules->count_count; count++) {
        add_count(builder, count);
    }
    for (uint32_t i = 0; i < rules->path_count; i++) {
        add_path(builder, &rules->paths[i]);
    }
}

void vault_puzzle_from_graph(VaultPuzzle *vault, const FillingRequest *request, const Puzzle *rooms) {
    build(&(PuzzleBuilder){vault, request->rules, request, .attempt = ATTEMPT_AS_WRITTEN}, rooms);
}

/* As a percentage. It is 0 where there are no runes to give warning, or nothing to put in a deadly room. */
static int32_t deadly_forks(const FillingRequest *request) {
    const VaultRules *rules = request->rules;
    bool has_content = false;
    for (ValueSet rest = rules_contents_placed(rules, PLACE_DEADLY); rest; rest &= rest - 1) {
        has_content |=
            content_bar(&rules->contents[__builtin_ctz(rest)], request->depth, true) == RULE_KEY_COUNT;
    }
    return has_content && mode_rules(rules->mode)->has_runes
               ? rules_at_depth(rules, &rules->health, RULE_DEADLY_FORKS, RULE_DEADLY_FORKS_PER_DEPTH,
                                request->depth)
               : 0;
}

/* Whether ATTEMPT_LENIENT has anything to leave out. */
static bool has_hardships(const VaultRules *rules) {
    return rules->oil.line || section_sets(&rules->health, RULE_MOST_SURVIVABLE) ||
           section_sets(&rules->health, RULE_NEEDS);
}

bool vault_puzzle_from_layout(VaultPuzzle *vault, const FillingRequest *request, const VaultLayout *layout,
                              Attempt attempt) {
    PuzzleBuilder builder = {vault, request->rules, request, .attempt = attempt};
    Random random = {hash_add(request->seed, attempt)};
    RoomPlacement places[VAULT_MAX_ROOMS];
    if (attempt == ATTEMPT_DEADLY_ROOMS) {
        if (!routes_plan_deadly_rooms(layout, deadly_forks(request), &random, places)) {
            return false;
        }
        for (int room = 0; room < layout->room_count; room++) {
            vault->exempt[room] = places[room] != PLACE_ANYWHERE;
        }
        builder.exempt = vault->exempt;
        builder.has_deadly_rooms = true;
    } else if (attempt == ATTEMPT_LENIENT && !has_hardships(request->rules)) {
        return false;
    } else if (attempt == ATTEMPT_ONE_WAY) {
        RoomSet way = routes_draw_path(layout, &random);
        for (int room = 0; room < layout->room_count; room++) {
            vault->exempt[room] = !(way >> room & 1);
        }
        builder.exempt = vault->exempt;
    }
    for (int i = 0; i < layout->passage_count; i++) {
        vault->passages[i] = (GraphEdge){layout->passages[i].from, layout->passages[i].to};
    }
    build(&builder, &(Puzzle){.node_count = layout->room_count,
                              .edge_count = layout->passage_count,
                              .edges = vault->passages});
    if (builder.has_deadly_rooms) {
        add_places(&builder, places);
    }
    return true;
}
