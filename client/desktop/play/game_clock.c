#include "client/desktop/play/game_clock.h"

#include "common/base/util.h"

GameClock game_clock_start(void) {
    Micros now = clock_now();
    return (GameClock){mutex_create(), now, now, 100};
}

void game_clock_destroy(GameClock *clock) {
    mutex_destroy(clock->lock);
}

static Micros game_time(const GameClock *clock, Micros real) {
    return clock->game_mark + (real - clock->real_mark) * clock->speed_percent / 100;
}

Micros game_clock_now(GameClock *clock) {
    mutex_lock(clock->lock);
    Micros now = game_time(clock, clock_now());
    mutex_unlock(clock->lock);
    return now;
}

void game_clock_set_speed(GameClock *clock, int percent) {
    mutex_lock(clock->lock);
    if (percent != clock->speed_percent) {
        Micros real = clock_now();
        clock->game_mark = game_time(clock, real);
        clock->real_mark = real;
        clock->speed_percent = percent;
    }
    mutex_unlock(clock->lock);
}

Micros game_clock_wait(GameClock *clock, Micros deadline, Micros longest) {
    mutex_lock(clock->lock);
    Micros left = deadline - game_time(clock, clock_now());
    Micros speed = clock->speed_percent;
    mutex_unlock(clock->lock);
    return speed == 0 || left > longest * speed / 100 ? longest : MAX(left, 0) * 100 / speed;
}
