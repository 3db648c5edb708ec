/* The time that a client shares with its embedded server. Stopping it pauses both. Safe on any thread. */
#pragma once

#include "common/os/thread.h"

typedef struct GameClock {
    Mutex *lock;
    Micros real_mark, game_mark; /* When the speed last changed. */
    int speed_percent;
} GameClock;

GameClock game_clock_start(void);
void game_clock_destroy(GameClock *clock);
Micros game_clock_now(GameClock *clock);

/* 0 stops it. */
void game_clock_set_speed(GameClock *clock, int percent);

/* The real time until a deadline on this clock, from 0 to `longest`. */
Micros game_clock_wait(GameClock *clock, Micros deadline, Micros longest);
