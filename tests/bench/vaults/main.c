/* Measures the vault solver in CPU time, and how much its fillings vary, in each mode:
 * bench-vaults [RULES-FILE] */
#include "common/os/clock.h"
#include "common/os/file.h"
#include "server/vault/vault_puzzle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SEED 20260
#define SAMPLES 1000
#define HOPELESS_SAMPLES 30
#define GRID_SAMPLES 200
#define GRID_MAX_ROOMS 400

static const VaultParty usual_party = {2, 80, 60};

static const VaultParty *party_in(Mode mode, const VaultParty *party) {
    return mode_rules(mode)->has_camps ? party : NULL;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static void print_times(const char *label, Micros *times, size_t count, int shut) {
    qsort(times, count, sizeof *times, compare_numbers);
    Micros median = times[count / 2];
    Micros p99 = times[count * 99 / 100];
    printf("%-28s median %6.3f ms   p99 %6.3f ms   worst %6.3f ms   shut %d of %zu\n", label,
           (double)median / MILLISECOND, (double)p99 / MILLISECOND, (double)times[count - 1] / MILLISECOND,
           shut, count);
}

/* The next layout along the x axis with that many rooms, or with any number for 0. */
static VaultLayout next_layout(Cell *square, int room_count) {
    VaultLayout layout;
    do {
        square->x += VAULT_SPACING;
        vault_layout_generate(&layout, SEED, vault_site(SEED, *square));
    } while (room_count && layout.room_count != room_count);
    return layout;
}

static void time_layouts(const VaultRules *rules, const char *label, int room_count, Depth depth,
                         const VaultParty *party, size_t count) {
    Micros times[SAMPLES];
    Cell square = {0, 0, depth};
    int shut = 0;
    for (size_t i = 0; i < count; i++) {
        VaultLayout layout = next_layout(&square, room_count);
        VaultFilling filling;
        Micros start = clock_cpu();
        shut += !vault_fill(rules, &layout, SEED, 0, party, &filling);
        times[i] = clock_cpu() - start;
    }
    print_times(label, times, count, shut);
}

/* Rules that use up every step, since even scores never make an odd sum and intervals cannot see that. */
static void time_hopeless(Mode mode, const char *label, int contents, int more_paths, bool neighbours,
                          const char *more) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, "%s[content c0]\nkind = empty\n[path odd]\nsum = even\nend-least = 21\nend-most = 21\n",
            more);
    for (int i = 1; i < contents; i++) {
        fprintf(out, "[content c%d]\nkind = %s\nhealth = %d\nscore-even = %d\n", i, i % 2 ? "trap" : "potion",
                (i % 2 ? -1 : 1) * (*more ? 7 * i + 100 : i), i % 3 * 2);
        if (neighbours) {
            fprintf(out, "most = 3\nnever-beside = c%d\nonly-beside = any\nmust-be-beside = trap\n", i);
        }
    }
    for (int i = 0; i < more_paths; i++) {
        fprintf(out, "[path p%d]\nsum = health + %d even\nleast = -300\nmost = 300\n", i, i);
        fprintf(out, "end-least = -200\nend-most = 200\n");
    }
    fclose(out);
    /* vault_rules_create would refuse them. */
    VaultRules *rules = allocate(1, sizeof *rules);
    Problem problem;
    rules->mode = mode;
    if (rules_read(rules, text, size, label, &problem)) {
        time_layouts(rules, label, VAULT_MAX_ROOMS, 1, party_in(mode, &usual_party), HOPELESS_SAMPLES);
    } else {
        puts(problem.text);
    }
    free(rules);
    free(text);
}

/* Joins a grid of rooms as the game does, but at any size. */
static uint32_t link_grid(GraphEdge *edges, uint32_t columns, uint32_t rooms, Random *random) {
    bool leads_on[GRID_MAX_ROOMS] = {0};
    uint32_t count = 0;
    for (uint32_t room = 1; room < rooms; room++) {
        bool from_above = room % columns == 0 || (room >= columns && random_percent(random, 50));
        edges[count++] = (GraphEdge){from_above ? room - columns : room - 1, room};
        leads_on[edges[count - 1].from] = true;
    }
    for (uint32_t room = 0; room + 1 < rooms; room++) {
        if (!leads_on[room]) {
            bool down =
                room % columns == columns - 1 || (room + columns < rooms && random_percent(random, 50));
            edges[count++] = (GraphEdge){room, down ? room + columns : room + 1};
        }
    }
    return count;
}

static void time_grids(const VaultRules *rules, uint32_t columns, uint32_t rows) {
    Micros times[GRID_SAMPLES];
    Random random = {SEED};
    int shut = 0;
    for (int i = 0; i < GRID_SAMPLES; i++) {
        GraphEdge edges[2 * GRID_MAX_ROOMS];
        Puzzle rooms = {.node_count = columns * rows, .edges = edges};
        rooms.edge_count = link_grid(edges, columns, rooms.node_count, &random);
        VaultPuzzle vault;
        Micros start = clock_cpu();
        vault_puzzle_from_graph(&vault, &(FillingRequest){rules, 1, random_next(&random), NULL}, &rooms);
        int64_t steps = (int64_t)VAULT_STEPS * rooms.node_count / VAULT_MAX_ROOMS;
        shut += solver_solve(&vault.puzzle, vault.seed, steps, NULL) != VERDICT_SOLVED;
        times[i] = clock_cpu() - start;
    }
    char label[32];
    snprintf(label, sizeof label, "grid of %u rooms", columns * rows);
    print_times(label, times, GRID_SAMPLES, shut);
}

static int64_t filling_hash(const VaultFilling *filling, int room_count) {
    uint64_t hash = filling->locked;
    for (int room = 0; room < room_count; room++) {
        hash = hash_add(hash, filling->rooms[room].content);
    }
    return (int64_t)(hash >> 1);
}

static int count_distinct(int64_t *hashes) {
    qsort(hashes, SAMPLES, sizeof *hashes, compare_numbers);
    int distinct = 1;
    for (int i = 1; i < SAMPLES; i++) {
        distinct += hashes[i] != hashes[i - 1];
    }
    return distinct;
}

static void print_refills(const VaultRules *rules, int room_count) {
    int64_t hashes[SAMPLES];
    VaultLayout layout = next_layout(&(Cell){0, 0, 1}, room_count);
    for (uint32_t refills = 0; refills < SAMPLES; refills++) {
        VaultFilling filling;
        vault_fill(rules, &layout, SEED, refills, party_in(rules->mode, &usual_party), &filling);
        hashes[refills] = filling_hash(&filling, room_count);
    }
    printf("%d refills of one %d-room vault: %d distinct\n", SAMPLES, room_count, count_distinct(hashes));
}

/* The odds that one who takes each door at random passes a rune of death. */
static double odds_of_blundering(const VaultLayout *layout, const VaultFilling *filling) {
    double unwarned[VAULT_MAX_ROOMS] = {1};
    int doors[VAULT_MAX_ROOMS] = {0};
    const Passage *end = layout->passages + layout->passage_count;
    for (const Passage *passage = layout->passages; passage < end; passage++) {
        doors[passage->from]++;
    }
    for (const Passage *passage = layout->passages; passage < end; passage++) {
        if (filling->rooms[passage->to].rune != RUNE_DEATH) {
            unwarned[passage->to] += unwarned[passage->from] / doors[passage->from];
        }
    }
    return 1 - unwarned[layout->room_count - 1];
}

static void print_variety(const VaultRules *rules, Depth depth) {
    int64_t hashes[SAMPLES];
    int rooms_with[RULES_MAX_CONTENTS] = {0};
    int vaults_with[RULES_MAX_CONTENTS] = {0};
    int rooms = 0;
    int branching = 0;
    int locked = 0;
    int with_chest = 0;
    int plated = 0;
    double blunders = 0;
    Cell square = {0, 0, depth};
    for (int i = 0; i < SAMPLES; i++) {
        VaultLayout layout = next_layout(&square, 0);
        VaultFilling filling;
        int room_count = vault_fill(rules, &layout, SEED, 0, party_in(rules->mode, &usual_party), &filling)
                             ? layout.room_count
                             : 0;
        bool seen[RULES_MAX_CONTENTS] = {0};
        bool has_chest = false;
        for (const RoomContent *room = filling.rooms; room < filling.rooms + room_count; room++) {
            rooms_with[room->content]++;
            vaults_with[room->content] += !seen[room->content];
            seen[room->content] = true;
            has_chest = has_chest || thing_has(room->item, TREASURE);
        }
        hashes[i] = filling_hash(&filling, room_count);
        rooms += room_count;
        branching += layout.passage_count >= layout.room_count;
        locked += filling.locked != 0;
        with_chest += has_chest;
        plated += filling.plated != 0;
        blunders += odds_of_blundering(&layout, &filling);
    }
    printf("\n%d vaults at depth %d: %d distinct, %d branch, %d hold a chest, %d have a lock\n", SAMPLES,
           depth, count_distinct(hashes), branching, with_chest, locked);
    if (mode_rules(rules->mode)->has_runes) {
        printf("  %d have plates; a random walk passes a rune of death in %.0f%%\n", plated,
               100 * blunders / SAMPLES);
    }
    for (uint32_t i = 0; vault_rules_content_name(rules, i); i++) {
        printf("  %-16s %5.1f%% of rooms, in %5.1f%% of vaults\n", vault_rules_content_name(rules, i),
               100.0 * rooms_with[i] / MAX(rooms, 1), 100.0 * vaults_with[i] / SAMPLES);
    }
}

static void time_fillings(const VaultRules *rules) {
    Mode mode = rules->mode;
    const VaultParty *party = party_in(mode, &usual_party);
    time_layouts(rules, "all sizes, depth 1", 0, 1, party, SAMPLES);
    time_layouts(rules, "40 rooms, depth 1", VAULT_MAX_ROOMS, 1, party, SAMPLES);
    time_layouts(rules, "40 rooms, depth 10", VAULT_MAX_ROOMS, 10, party, SAMPLES);
    if (party) {
        time_layouts(rules, "all sizes, depth 10, spent", 0, 10, &(VaultParty){1, 1, 0}, SAMPLES);
        time_layouts(rules, "40 rooms, depth 10, spent", VAULT_MAX_ROOMS, 10, &(VaultParty){1, 1, 0},
                     SAMPLES);
    } else {
        time_grids(rules, 8, 5);
        time_grids(rules, 10, 10);
        time_grids(rules, 25, 16);
    }
    time_hopeless(mode, "hopeless: one sum", 3, 0, false, "");
    time_hopeless(mode, "hopeless: eight sums", RULES_MAX_CONTENTS, RULES_MAX_PATHS - 1, false, "");
    time_hopeless(mode, "hopeless: neighbours", RULES_MAX_CONTENTS, 0, true, "");
    time_hopeless(mode, "hopeless: a share", RULES_MAX_CONTENTS, 0, false,
                  "[health]\nstart = 1000\nleast-survivable = 1\nmost-survivable = 99\n");
}

/* `path` is NULL for the mode's built-in rules. */
static bool measure(Mode mode, const char *path, Problem *problem) {
    const char *built_in = vault_rules_default_text(mode);
    size_t size = strlen(built_in);
    char *text = path ? file_read(path, VAULT_RULES_LIMIT, &size, problem) : strdup(built_in);
    Micros start = clock_cpu();
    VaultRules *rules = text ? vault_rules_create(mode, text, size, path ? path : "default", problem) : NULL;
    Micros taken = clock_cpu() - start;
    free(text);
    if (!rules) {
        return false;
    }
    printf("%s\nreading and trying the rules: %.2f ms\n", mode_rules(mode)->name,
           (double)taken / MILLISECOND);
    time_fillings(rules);
    print_refills(rules, VAULT_MIN_ROOMS);
    print_refills(rules, VAULT_MAX_ROOMS);
    print_variety(rules, 1);
    print_variety(rules, 10);
    putchar('\n');
    vault_rules_destroy(rules);
    return true;
}

int main(int argc, char **argv) {
    Problem problem;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (!measure(mode, argc > 1 ? argv[1] : NULL, &problem)) {
            fprintf(stderr, "%s\n", problem.text);
            return 1;
        }
    }
    return 0;
}
