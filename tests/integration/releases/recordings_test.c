/* The recordings that earlier releases made, with the events that those releases gave for them. */
#include "server/game/player.h"
#include "server/recording/playback.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <inttypes.h>

#define FOLDER GLOAM_SOURCE_DIR "/tests/samples/0.1.0/recordings"

typedef struct Comparison {
    const Game *game;
    FILE *expected;
} Comparison;

static void compare_event(void *owner, const Player *player, EventKind kind, int64_t amount) {
    const Comparison *comparison = owner;
    char expected[128] = "";
    char line[128];
    snprintf(line, sizeof line, "%" PRId64 " %s %" PRId64 " %s\n", game_tick(comparison->game),
             event_name(kind), amount, player->name);
    assert_non_null(fgets(expected, sizeof expected, comparison->expected));
    assert_string_equal(line, expected);
}

static void plays_the_same(void **state) {
    char path[sizeof FOLDER + 32];
    Problem problem;
    snprintf(path, sizeof path, FOLDER "/%s.rec", (const char *)*state);
    Playback *playback = playback_open(path, &problem);
    assert_non_null(playback);
    snprintf(path, sizeof path, FOLDER "/%s.events", (const char *)*state);
    Comparison comparison = {playback_game(playback), fopen(path, "r")};
    playback_game(playback)->observer = compare_event;
    playback_game(playback)->observer_owner = &comparison;
    PlaybackResult result;
    while ((result = playback_step(playback, &problem)) == PLAYBACK_STEPPED) {
    }
    assert_int_equal(result, PLAYBACK_ENDED);
    assert_int_equal(fgetc(comparison.expected), EOF);
    fclose(comparison.expected);
    playback_close(playback);
}

#define SAMPLE(name)                                                                                         \
    {                                                                                                        \
#name, plays_the_same, NULL, NULL, (char[]) {                                                        \
#name                                                                                            \
        }                                                                                                    \
    }

int main(void) {
    const struct CMUnitTest tests[] = {SAMPLE(deep),  SAMPLE(abyss), SAMPLE(comings), SAMPLE(falls),
                                       SAMPLE(crowd), SAMPLE(traps), SAMPLE(cellar),  SAMPLE(sealed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
