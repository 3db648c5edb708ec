#include "client/desktop/journal/chronicle.h"

#include "client/core/view_hall.h"
#include "client/desktop/journal/moments.h"

#include <stdlib.h>
#include <string.h>

/* In cells. Between two looks, nobody walks further. */
#define LONGEST_STRIDE 3

static Chapter *latest(Chronicle *chronicle) {
    return &chronicle->chapters[chronicle->chapter_count - 1];
}

static int sign_of(int number) {
    return (number > 0) - (number < 0);
}

static bool is_straight_on(Waypoint first, Waypoint middle, Waypoint last) {
    int across = middle.x - first.x;
    int down = middle.y - first.y;
    return !middle.is_jump && !last.is_jump && across * (last.y - middle.y) == down * (last.x - middle.x) &&
           sign_of(across) == sign_of(last.x - middle.x) && sign_of(down) == sign_of(last.y - middle.y);
}

static void thin_out(HeroRoute *route) {
    for (size_t i = 1; i < route->count / 2; i++) {
        bool is_jump = route->points[2 * i].is_jump || route->points[2 * i + 1].is_jump;
        route->points[i] = route->points[2 * i + 1];
        route->points[i].is_jump = is_jump;
    }
    route->count /= 2;
}

static Waypoint waypoint_of(const Chapter *chapter, Cell cell) {
    return (Waypoint){(int16_t)(cell.x - chapter->landing.x), (int16_t)(cell.y - chapter->landing.y), true};
}

static void extend_route(Chronicle *chronicle, size_t hero, Position position) {
    Chapter *chapter = latest(chronicle);
    /* Heroes are shown a little in the past, so they are still in camp just after the party has left it. */
    if (position_within(cell_centre(chronicle->camp), position, VIEW_DISTANCE) ||
        !position_within(cell_centre(chapter->landing), position, ROUTE_RANGE * FIXED_ONE - FIXED_ONE)) {
        return;
    }
    HeroRoute *route = &chapter->routes[hero];
    Waypoint point = waypoint_of(chapter, position_cell(position));
    if (route->count > 0) {
        Waypoint last = route->points[route->count - 1];
        int stride = MAX(abs(point.x - last.x), abs(point.y - last.y));
        if (stride == 0) {
            return;
        }
        point.is_jump = stride > LONGEST_STRIDE;
        route->count -= route->count > 1 && is_straight_on(route->points[route->count - 2], last, point);
    }
    if (route->count == ROUTE_POINTS) {
        thin_out(route);
    }
    route->points[route->count++] = point;
}

static void begin_chapter(Chronicle *chronicle, const View *view) {
    uint32_t began =
        chronicle->chapter_count > 0 ? latest(chronicle)->ended : view->status.journey.run_seconds;
    if (chronicle->chapter_count == CHRONICLE_CHAPTERS) {
        Chapter *dropped = &chronicle->chapters[CHRONICLE_CHAPTERS / 2];
        memmove(dropped, dropped + 1, (size_t)(latest(chronicle) - dropped) * sizeof *dropped);
        chronicle->chapter_count--;
    }
    chronicle->chapters[chronicle->chapter_count++] =
        (Chapter){maze_desc(view->terrain.maze), view->plan->landing, .began = began};
}

/* A host's new round changes the maze under a run that goes on, so that alone does not end one. */
static bool is_another_run(const Chronicle *chronicle, const Status *status) {
    if (!chronicle->is_followed) {
        return chronicle->seed != status->maze.seed || chronicle->round != status->journey.round;
    }
    return chronicle_is_over(chronicle) ||
           (chronicle->round != status->journey.round &&
            status->journey.run_seconds < MAX(chronicle->status.journey.run_seconds, 1));
}

void chronicle_follow(Chronicle *chronicle, const View *view, const char *name) {
    const Status *status = &view->status;
    const Journey *journey = &status->journey;
    bool has_ended = status->life == LIFE_DEAD || status->life == LIFE_WAITING;
    if (!view->plan || (has_ended && (!chronicle->is_followed || chronicle_is_over(chronicle)))) {
        return;
    }
    if (!has_ended && is_another_run(chronicle, status)) {
        memset(chronicle, 0, sizeof *chronicle);
    }
    chronicle->is_followed = true;
    chronicle->is_home = view_is_home(view);
    chronicle->status = *status;
    chronicle->ended_tick = view->snapshot_tick;
    chronicle->status.life = has_ended ? LIFE_DEAD : status->life;
    chronicle->seed = status->maze.seed;
    chronicle->round = journey->round;
    chronicle->hero_count = MAX(chronicle->hero_count, 1);
    ChronicleHero *own = chronicle->heroes;
    text_copy(own->name, sizeof own->name, name);
    own->colour = status->colour;
    own->calling = build_calling(&status->build);

    /* Whoever waits in the next camp is still in the story of the depth above. */
    bool is_waiting = journey->is_in_camp && journey->phase != JOURNEY_CAMP;
    if (chronicle->chapter_count == 0 ||
        (!is_waiting && !has_ended && !cell_equal(latest(chronicle)->landing, view->plan->landing))) {
        begin_chapter(chronicle, view);
    }
    Chapter *chapter = latest(chronicle);
    if (cell_equal(chapter->landing, view->plan->landing)) {
        chronicle->camp = view->plan->camp_fire;
        chronicle->doorstep = view->plan->doorstep;
    }
    chapter->ended = MAX(journey->run_seconds, chapter->began);
    chapter->score = status->sheet.score;
    if (status->life == LIFE_ALIVE && !journey->is_in_camp) {
        extend_route(chronicle, 0, view->body.position);
    }
}

/* SQUAD_SIZE if there is none. */
static size_t find_hero(const Chronicle *chronicle, const char *name) {
    for (size_t i = 0; i < chronicle->hero_count; i++) {
        if (strcmp(chronicle->heroes[i].name, name) == 0) {
            return i;
        }
    }
    return SQUAD_SIZE;
}

void chronicle_follow_mate(Chronicle *chronicle, const ViewEntity *mate, const char *name) {
    size_t place = MIN(find_hero(chronicle, name), chronicle->hero_count);
    if (!chronicle->is_followed || chronicle_is_over(chronicle) || !name[0] || place == SQUAD_SIZE ||
        mate->look.pose == POSE_SPENT || thing_has(mate->look.kind, BODILESS)) {
        return;
    }
    ChronicleHero *hero = &chronicle->heroes[place];
    chronicle->hero_count = MAX(chronicle->hero_count, place + 1);
    text_copy(hero->name, sizeof hero->name, name);
    hero->colour = mate->look.colour;
    hero->calling = mate->look.calling;
    if (chronicle->status.journey.phase == JOURNEY_DEPTH) {
        extend_route(chronicle, place, mate->position);
    }
}

static void add_moment(Chapter *chapter, const Moment *moment) {
    if (chapter->moment_count == CHAPTER_MOMENTS) {
        Moment *lightest = chapter->moments;
        for (Moment *other = lightest; other < chapter->moments + CHAPTER_MOMENTS; other++) {
            bool is_lighter =
                moment_weight(other->kind, other->thing) < moment_weight(lightest->kind, lightest->thing);
            lightest = is_lighter ? other : lightest;
        }
        chapter->moments_left_out++;
        if (moment_weight(moment->kind, moment->thing) < moment_weight(lightest->kind, lightest->thing)) {
            return;
        }
        memmove(lightest, lightest + 1,
                (size_t)(chapter->moments + --chapter->moment_count - lightest) * sizeof *lightest);
    }
    chapter->moments[chapter->moment_count++] = *moment;
}

static void note_fate(ChronicleHero *hero, const Event *event) {
    if (event->kind == EVENT_FALL) {
        hero->falls++;
        hero->is_down = true;
        hero->felled_by = event->thing;
    } else if (event->kind == EVENT_REVIVAL || event->kind == EVENT_RISE || event->kind == EVENT_RETURN) {
        hero->is_down = false;
    }
}

void chronicle_take_event(Chronicle *chronicle, const Event *event) {
    size_t mate = find_hero(chronicle, event->name);
    if (mate < SQUAD_SIZE && !chronicle_is_over(chronicle) &&
        (event->kind == EVENT_LEFT || event->kind == EVENT_JOINED)) {
        chronicle->heroes[mate].has_left = event->kind == EVENT_LEFT;
    }
    if (!chronicle->is_followed || moment_weight(event->kind, event->thing) == 0 ||
        (chronicle_is_over(chronicle) && event->tick > chronicle->ended_tick)) {
        return;
    }
    Chapter *chapter = latest(chronicle);
    Moment moment = {event->kind, event->thing, .seconds = chapter->ended};
    text_copy(moment.name, sizeof moment.name, event->name[0] ? event->name : chronicle->heroes[0].name);
    size_t hero = find_hero(chronicle, moment.name);
    if (event->kind == EVENT_GATE && chronicle->doorstep.depth > 0) {
        moment.has_place = true;
        moment.place = waypoint_of(chapter, chronicle->doorstep);
    } else if (hero < SQUAD_SIZE && moment_is_personal(event->kind, event->thing)) {
        const HeroRoute *route = &chapter->routes[hero];
        note_fate(&chronicle->heroes[hero], event);
        moment.has_place = route->count > 0;
        moment.place = route->points[moment.has_place ? route->count - 1 : 0];
    }
    chapter->falls += event->kind == EVENT_FALL;
    add_moment(chapter, &moment);
}
