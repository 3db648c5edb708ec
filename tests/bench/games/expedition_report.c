#include "tests/bench/games/expedition_report.h"

#include "client/kit/json_writer.h"

#include <stdio.h>
#include <stdlib.h>

static void write_seconds(JsonWriter *json, const char *key, Tick ticks) {
    json_write_thousandths(json, key, ticks * 1000 / TICKS_PER_SECOND);
}

static void write_by_thing(JsonWriter *json, const char *key, const int64_t *counts) {
    json_write_open(json, key, '{');
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        if (counts[kind] != 0) {
            json_write_integer(json, thing_row(kind)->name, counts[kind]);
        }
    }
    json_write_close(json, '}');
}

static void write_depth(JsonWriter *json, const DepthRecord *depth, int number) {
    json_write_open(json, NULL, '{');
    json_write_integer(json, "depth", number);
    json_write_integer(json, "level", depth->level);
    write_seconds(json, "seconds", depth->ticks);
    write_seconds(json, "in_maze", depth->maze_ticks);
    write_seconds(json, "lived", depth->lived_ticks);
    write_seconds(json, "shuttered", depth->shuttered_ticks);
    write_seconds(json, "dry", depth->dry_ticks);
    write_by_thing(json, "damage", depth->damage);
    write_by_thing(json, "falls", depth->falls);
    json_write_open(json, "events", '{');
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        if (depth->events[kind] > 0) {
            json_write_integer(json, event_name(kind), depth->events[kind]);
        }
    }
    json_write_close(json, '}');
    json_write_close(json, '}');
}

static void write_hero(JsonWriter *json, const HeroRecord *hero, int depths) {
    json_write_open(json, NULL, '{');
    json_write_word(json, "calling", thing_row(hero->calling)->name);
    json_write_open(json, "damage", '[');
    for (int depth = 0; depth < depths; depth++) {
        json_write_integer(json, NULL, hero->damage[depth]);
    }
    json_write_close(json, ']');
    write_by_thing(json, "offers", hero->offers);
    write_by_thing(json, "gained_at", hero->gained_at);
    write_by_thing(json, "held_ticks", hero->held_ticks);
    write_by_thing(json, "shots", hero->shots);
    json_write_close(json, '}');
}

static void write_corrections(JsonWriter *json, const Corrections *corrections) {
    static const char *const names[ACTIVITY_COUNT] = {"anything", "shuttered", "sprinting", "at a door"};
    json_write_open(json, "corrections", '{');
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        json_write_open(json, names[activity], '{');
        json_write_integer(json, "snapshots", (int64_t)corrections[activity].snapshots);
        json_write_integer(json, "corrected", (int64_t)corrections[activity].corrected);
        json_write_close(json, '}');
    }
    json_write_close(json, '}');
}

void expedition_report(const ExpeditionDesc *desc, const ExpeditionTrial *trial) {
    JsonWriter json = {0};
    json_write_open(&json, NULL, '{');
    json_write_integer(&json, "seed", (int64_t)desc->seed);
    json_write_flag(&json, "won", trial->is_won);
    json_write_flag(&json, "stuck", trial->is_stuck);
    json_write_integer(&json, "cleared", trial->cleared);
    write_seconds(&json, "seconds", trial->ticks);
    write_by_thing(&json, "deaths", trial->deaths);
    json_write_open(&json, "depths", '[');
    for (int i = 0; i < trial->entered; i++) {
        write_depth(&json, &trial->depths[i], desc->skipped + i + 1);
    }
    json_write_close(&json, ']');
    json_write_open(&json, "heroes", '[');
    for (size_t bot = 0; bot < desc->bots; bot++) {
        write_hero(&json, &trial->heroes[bot], trial->entered);
    }
    json_write_close(&json, ']');
    if (desc->has_bad_link) {
        write_corrections(&json, trial->corrections);
    }
    json_write_close(&json, '}');
    printf("%.*s\n", (int)json.size, json.bytes);
    fflush(stdout);
    free(json.bytes);
}
