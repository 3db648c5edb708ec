/* The story of one expedition, as this player saw it. It has a fixed size, however long the run. */
#pragma once

#include "client/core/view.h"

/* A run that is deeper keeps its first half of these, and its latest. */
#define CHRONICLE_CHAPTERS 24
#define CHAPTER_MOMENTS 12
#define ROUTE_POINTS 400

/* No route strays further from its landing, in cells. */
#define ROUTE_RANGE 2000

/* In cells from the landing. */
typedef struct Waypoint {
    int16_t x, y;
    bool is_jump; /* The hero did not walk here from the one before. */
} Waypoint;

/* Its corners. When it is full, every other one is dropped. */
typedef struct HeroRoute {
    size_t count;
    Waypoint points[ROUTE_POINTS];
} HeroRoute;

typedef struct Moment {
    EventKind kind;
    ThingKind thing;
    char name[NAME_SIZE];
    uint32_t seconds; /* Into the run. */
    bool has_place;
    Waypoint place;
} Moment;

/* A depth, and the camp before it. */
typedef struct Chapter {
    MazeDesc maze;
    Cell landing;
    uint32_t began, ended; /* In seconds into the run. */
    int64_t score;         /* At its end. */
    uint32_t falls, moments_left_out;
    size_t moment_count;
    Moment moments[CHAPTER_MOMENTS];
    HeroRoute routes[SQUAD_SIZE]; /* By the heroes' places. */
} Chapter;

typedef struct ChronicleHero {
    char name[NAME_SIZE];
    uint8_t colour;
    ThingKind calling;
    uint32_t falls;
    bool is_down;
    bool has_left;
    ThingKind felled_by; /* The last time. */
} ChronicleHero;

/* All zero is empty. */
typedef struct Chronicle {
    uint64_t seed;
    uint32_t round;
    size_t hero_count, chapter_count;
    ChronicleHero heroes[SQUAD_SIZE]; /* The player's comes first. */
    Chapter chapters[CHRONICLE_CHAPTERS];

    bool is_followed;    /* In this session. The rest is not saved, and holds only then. */
    Status status;       /* The latest. */
    Tick ended_tick;     /* Of that status. Events that come after the end belong to another run. */
    Cell camp, doorstep; /* Of the latest chapter. */
    bool is_home;
} Chronicle;

static inline bool chronicle_is_over(const Chronicle *chronicle) {
    return chronicle->status.life == LIFE_DEAD;
}

/* Takes the view of the player's own hero. A new run empties the chronicle. */
void chronicle_follow(Chronicle *chronicle, const View *view, const char *name);

/* Then takes each mate in that view. */
void chronicle_follow_mate(Chronicle *chronicle, const ViewEntity *mate, const char *name);

void chronicle_take_event(Chronicle *chronicle, const Event *event);
