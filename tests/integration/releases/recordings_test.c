/* Given the commands in the recordings of 0.1.0, the classic game gives the events that 0.1.0 gave. A fix to
 * the classic game may end that for a sample, which is then compared only so far. The frozen game still plays
 * them all. */
#include "server/game/core/party.h"
#include "server/migrations/recording_v1.h"
#include "server/store/formats.h"
#include "tests/support/test.h"

#include <inttypes.h>

#define FOLDER GLOAM_SOURCE_DIR "/tests/samples/0.1.0/recordings"

static void play(Game *game, const V1Item *item) {
    static const CommandKind commands[] = {
        [V1_INPUT] = COMMAND_INPUT,     [V1_JOIN] = COMMAND_JOIN, [V1_LEAVE] = COMMAND_LEAVE,
        [V1_RESTART] = COMMAND_RESTART, [V1_MARK] = COMMAND_MARK, [V1_NEW_ROUND] = COMMAND_NEW_ROUND};
    Arrival arrival = {.has_hero = item->kind == V1_JOIN && item->hero};
    if (item->kind == V1_JOIN) {
        text_copy(arrival.name, sizeof arrival.name, item->name);
        text_copy(arrival.party, sizeof arrival.party, item->party);
        assert_true(!item->hero || hero_read(item->hero, item->hero_size, &arrival.hero) == FORMAT_READ);
        /* Where a server now refuses, 0.1.0 chose an open party. */
        const Party *named = party_find(game, arrival.party);
        if (named && named->member_count >= game->settings.party_size) {
            arrival.party[0] = '\0';
        }
    }
    V1Input old = item->input;
    Input input = {
        old.heading, old.pitch, old.forward, old.strafe, old.fire, old.reload, .view_lag = old.view_lag};
    if (item->kind == V1_STEP) {
        game_step(game);
    } else if (item->kind < V1_STEP) {
        assert_true(
            game_apply(game, &(GameCommand){commands[item->kind], item->slot, input, .arrival = &arrival}));
    }
}

static void compare_events(GameEvents events, FILE *expected) {
    for (size_t i = 0; i < events.count; i++) {
        const GameEvent *event = &events.events[i];
        char wanted[128] = "";
        char line[128];
        snprintf(line, sizeof line, "%" PRId64 " %s %" PRId64 " %s\n", event->tick, event_name(event->kind),
                 event->amount, event->name);
        assert_non_null(fgets(wanted, sizeof wanted, expected));
        assert_string_equal(line, wanted);
    }
}

static FILE *open_sample(const char *name, const char *ending) {
    char path[sizeof FOLDER + 32];
    snprintf(path, sizeof path, FOLDER "/%s.%s", name, ending);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    return file;
}

static void plays_the_same(void **state) {
    Problem problem;
    FILE *stream = open_sample(*state, "rec");
    FILE *expected = open_sample(*state, "events");
    RecordingV1 *recording = recording_v1_open(stream, *state, &problem);
    size_t size;
    const uint8_t *start = recording_v1_start(recording, &size);
    SavedWorld *world;
    assert_int_equal(saved_world_read(start, size, &world), FORMAT_READ);
    Game *game = game_load(world, 32, &problem);
    /* After that it shows that hunters now wait for a player who has left. */
    Tick last_tick = strcmp(*state, "comings") == 0 ? 40597 : TICK_MAX;
    V1Item item;
    while ((item = recording_v1_next(recording, &problem)).kind < V1_END && game_tick(game) <= last_tick) {
        play(game, &item);
        compare_events(game_take_events(game), expected);
    }
    assert_true(game_tick(game) > last_tick || (item.kind == V1_END && fgetc(expected) == EOF));
    game_destroy(game);
    saved_world_destroy(world);
    recording_v1_close(recording);
    fclose(expected);
    fclose(stream);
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
