#include "client/desktop/journal/chronicle_file.h"

#include "client/desktop/play/journal_file.h"

#include <string.h>

static json_t *thing_json(ThingKind kind) {
    return json_string(kind == THING_NONE ? "" : thing_row(kind)->name);
}

static json_t *point_json(Waypoint point) {
    return json_pack("[iib]", point.x, point.y, point.is_jump);
}

static json_t *chapter_json(const Chapter *chapter, size_t hero_count) {
    json_t *moments = json_array();
    for (const Moment *moment = chapter->moments; moment < chapter->moments + chapter->moment_count;
         moment++) {
        json_array_append_new(moments, json_pack("{ss so ss sI so*}", "event", event_name(moment->kind),
                                                 "thing", thing_json(moment->thing), "name", moment->name,
                                                 "seconds", (json_int_t)moment->seconds, "place",
                                                 moment->has_place ? point_json(moment->place) : NULL));
    }
    json_t *routes = json_array();
    for (const HeroRoute *route = chapter->routes; route < chapter->routes + hero_count; route++) {
        json_t *points = json_array();
        for (size_t i = 0; i < route->count; i++) {
            json_array_append_new(points, point_json(route->points[i]));
        }
        json_array_append_new(routes, points);
    }
    const MazeDesc *maze = &chapter->maze;
    return json_pack("{so s[ii] si si s[II] s[II] sI sI sI so so}", "seed", journal_seed_json(maze->seed),
                     "densities", maze->density_x, maze->density_y, "stratum_depths", maze->stratum_depths,
                     "depth", chapter->landing.depth, "landing", (json_int_t)chapter->landing.x,
                     (json_int_t)chapter->landing.y, "seconds", (json_int_t)chapter->began,
                     (json_int_t)chapter->ended, "score", (json_int_t)chapter->score, "falls",
                     (json_int_t)chapter->falls, "left_out", (json_int_t)chapter->moments_left_out, "moments",
                     moments, "routes", routes);
}

/* Readers that take a `Reading` mark it unsound and go on, and never give a value that is out of range. */
typedef struct Reading {
    bool is_sound;
} Reading;

static json_int_t number_of(Reading *reading, const json_t *value, json_int_t lowest, json_int_t highest) {
    bool fits = json_is_integer(value) && is_between(json_integer_value(value), lowest, highest);
    reading->is_sound &= fits;
    return fits ? json_integer_value(value) : lowest;
}

static uint32_t unsigned_of(Reading *reading, const json_t *value) {
    return (uint32_t)number_of(reading, value, 0, UINT32_MAX);
}

static const char *text_of(Reading *reading, const json_t *value) {
    reading->is_sound &= json_is_string(value);
    return json_is_string(value) ? json_string_value(value) : "";
}

static size_t length_of(Reading *reading, const json_t *list, size_t highest) {
    reading->is_sound &= json_is_array(list) && json_array_size(list) <= highest;
    return MIN(json_array_size(list), highest);
}

#define FIELD(name) json_object_get(entry, name)
#define PART(name, index) json_array_get(FIELD(name), index)

static Waypoint read_point(Reading *reading, const json_t *point) {
    return (Waypoint){(int16_t)number_of(reading, json_array_get(point, 0), -ROUTE_RANGE, ROUTE_RANGE),
                      (int16_t)number_of(reading, json_array_get(point, 1), -ROUTE_RANGE, ROUTE_RANGE),
                      json_is_true(json_array_get(point, 2))};
}

/* One of a kind that this release lacks is left out. */
static void read_moment(Reading *reading, const json_t *entry, Chapter *chapter) {
    Moment moment = {.thing = thing_named(text_of(reading, FIELD("thing"))),
                     .seconds = unsigned_of(reading, FIELD("seconds")),
                     .has_place = FIELD("place") != NULL};
    moment.place = moment.has_place ? read_point(reading, FIELD("place")) : moment.place;
    text_clean(moment.name, sizeof moment.name, text_of(reading, FIELD("name")));
    for (const char *event = text_of(reading, FIELD("event")); moment.kind < EVENT_KIND_COUNT;
         moment.kind++) {
        if (strcmp(event_name(moment.kind), event) == 0) {
            chapter->moments[chapter->moment_count++] = moment;
        }
    }
}

static void read_chapter(Reading *reading, const json_t *entry, Chapter *chapter) {
    MazeDesc *maze = &chapter->maze;
    reading->is_sound &= journal_seed_parse(text_of(reading, FIELD("seed")), &maze->seed);
    maze->density_x = (Fixed)number_of(reading, PART("densities", 0), 0, FIXED_ONE);
    maze->density_y = (Fixed)number_of(reading, PART("densities", 1), 0, FIXED_ONE);
    maze->stratum_depths = (int)number_of(reading, FIELD("stratum_depths"), 1, DEPTH_MAX);
    chapter->landing =
        (Cell){unsigned_of(reading, PART("landing", 0)), unsigned_of(reading, PART("landing", 1)),
               (Depth)number_of(reading, FIELD("depth"), 1, DEPTH_MAX)};
    chapter->began = unsigned_of(reading, PART("seconds", 0));
    chapter->ended = (uint32_t)number_of(reading, PART("seconds", 1), chapter->began, UINT32_MAX);
    chapter->score = number_of(reading, FIELD("score"), 0, SCORE_MAX);
    chapter->falls = unsigned_of(reading, FIELD("falls"));
    chapter->moments_left_out = unsigned_of(reading, FIELD("left_out"));
    for (size_t i = 0; i < length_of(reading, FIELD("moments"), CHAPTER_MOMENTS); i++) {
        read_moment(reading, PART("moments", i), chapter);
    }
    for (size_t hero = 0; hero < length_of(reading, FIELD("routes"), SQUAD_SIZE); hero++) {
        HeroRoute *route = &chapter->routes[hero];
        const json_t *points = PART("routes", hero);
        route->count = length_of(reading, points, ROUTE_POINTS);
        for (size_t i = 0; i < route->count; i++) {
            route->points[i] = read_point(reading, json_array_get(points, i));
        }
    }
}

static void read_hero(Reading *reading, const json_t *entry, ChronicleHero *hero) {
    text_clean(hero->name, sizeof hero->name, text_of(reading, FIELD("name")));
    hero->colour = (uint8_t)number_of(reading, FIELD("colour"), 0, PLAYER_COLOUR_COUNT - 1);
    hero->calling = thing_named(text_of(reading, FIELD("calling")));
    hero->falls = unsigned_of(reading, FIELD("falls"));
    hero->is_down = json_is_true(FIELD("down"));
    hero->has_left = json_is_true(FIELD("left"));
    hero->felled_by = thing_named(text_of(reading, FIELD("felled_by")));
}

static bool read_chronicle(json_t *entry, void *subject) {
    Chronicle *chronicle = subject;
    Reading reading = {true};
    reading.is_sound &= journal_seed_parse(text_of(&reading, FIELD("seed")), &chronicle->seed);
    chronicle->round = unsigned_of(&reading, FIELD("round"));
    chronicle->hero_count = length_of(&reading, FIELD("heroes"), SQUAD_SIZE);
    for (size_t i = 0; i < chronicle->hero_count; i++) {
        read_hero(&reading, PART("heroes", i), &chronicle->heroes[i]);
    }
    chronicle->chapter_count = length_of(&reading, FIELD("chapters"), CHRONICLE_CHAPTERS);
    for (size_t i = 0; i < chronicle->chapter_count; i++) {
        read_chapter(&reading, PART("chapters", i), &chronicle->chapters[i]);
    }
    if (!reading.is_sound) {
        memset(chronicle, 0, sizeof *chronicle);
    }
    return reading.is_sound;
}

static const JournalFormat format = {"gloam-chronicle", 1, 8 << 20, read_chronicle};

bool chronicle_load(Chronicle *chronicle, const Profile *profile, const char *path, Problem *warning) {
    return journal_file_load(&format, profile, path, chronicle, warning);
}

void chronicle_save(const Chronicle *chronicle, const char *path, Problem *warning) {
    json_t *heroes = json_array();
    for (const ChronicleHero *hero = chronicle->heroes; hero < chronicle->heroes + chronicle->hero_count;
         hero++) {
        json_array_append_new(heroes, json_pack("{ss si so sI sb sb so}", "name", hero->name, "colour",
                                                hero->colour, "calling", thing_json(hero->calling), "falls",
                                                (json_int_t)hero->falls, "down", hero->is_down, "left",
                                                hero->has_left, "felled_by", thing_json(hero->felled_by)));
    }
    json_t *chapters = json_array();
    for (size_t i = 0; i < chronicle->chapter_count; i++) {
        json_array_append_new(chapters, chapter_json(&chronicle->chapters[i], chronicle->hero_count));
    }
    journal_file_save(&format, path,
                      json_pack("{so sI so so}", "seed", journal_seed_json(chronicle->seed), "round",
                                (json_int_t)chronicle->round, "heroes", heroes, "chapters", chapters),
                      warning);
}
