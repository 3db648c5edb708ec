#include "server/game/save.h"
#include "tests/integration/scenarios/scenario.h"
#include "tests/support/scratch.h"

#include <string.h>
#include <unistd.h>

#define FILE_NAME "game.rec"

/* Returns the game's hash at the end. */
static uint64_t record(Sim *sim) {
    unlink(FILE_NAME);
    strcpy(sim->options.record, FILE_NAME);
    sim_start_server(sim);
    sim_give_brain(JOIN(.name = "ada", .link = BAD_LINK), BEHAVIOUR_PLAY, 1);
    SimClient *bob = sim_give_brain(JOIN(.name = "bob"), BEHAVIOUR_ROAM, 2);
    sim_run_ms(sim, 20000);
    KeyPair key = bob->key;
    sim_leave(bob);
    clients_apply(&sim->server->clients, &(GameCommand){.kind = COMMAND_NEW_ROUND});
    sim_give_brain(JOIN(.name = "bob", .key = &key), BEHAVIOUR_PLAY, 3);
    sim_run_ms(sim, 40000);
    while (sim->clients.count > 0) {
        sim_leave(sim->clients.items[0]);
    }
    AWAIT(sim_game(sim)->players.count == 0, 4000);
    uint64_t hash = game_hash(sim_game(sim));
    sim_stop_server(sim);
    sim->options.record[0] = '\0';
    return hash;
}

static PlaybackResult verify(const char *path, PlaybackCounts *counts, Problem *problem) {
    Playback *playback = playback_open(path, problem);
    PlaybackResult result = playback ? PLAYBACK_STEPPED : PLAYBACK_FAILED;
    while (result == PLAYBACK_STEPPED) {
        result = playback_step(playback, problem);
        *counts = playback_counts(playback);
    }
    playback_close(playback);
    return result;
}

SCENARIO(a_recording_plays_back_to_the_same_state) {
    uint64_t hash = record(sim);
    PlaybackCounts counts = {0};
    Problem problem;
    assert_int_equal(verify(FILE_NAME, &counts, &problem), PLAYBACK_ENDED);
    assert_int_equal(counts.last_hash, hash);
    assert_int_equal(counts.joins, 3);
    assert_true(counts.ticks >= 3600 && counts.hashes >= 60);
}

SCENARIO(a_cut_recording_plays_to_the_cut_and_a_changed_one_is_refused) {
    record(sim);
    Problem problem;
    PlaybackCounts counts = {0};
    size_t size;
    char *bytes = file_read(FILE_NAME, 1 << 20, &size, &problem);
    assert_true(file_replace("cut.rec", bytes, size * 3 / 4, &problem));
    assert_int_not_equal(verify("cut.rec", &counts, &problem), PLAYBACK_FAILED);
    assert_between((int64_t)counts.ticks, 1000, 3500);

    bytes[size / 2] ^= 4;
    assert_true(file_replace("changed.rec", bytes, size, &problem));
    assert_int_not_equal(verify("changed.rec", &counts, &problem), PLAYBACK_ENDED);
    bytes[strlen("GLOAMREC")] = 9;
    assert_true(file_replace("newer.rec", bytes, size, &problem));
    assert_int_equal(verify("newer.rec", &counts, &problem), PLAYBACK_FAILED);
    assert_contains(problem.text, "format 9");
    free(bytes);
}

SCENARIO(a_game_that_went_another_way_is_caught) {
    unlink(FILE_NAME);
    strcpy(sim->options.record, FILE_NAME);
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada");
    sim_run_ms(sim, 2500);
    sim_player(ada)->hero.health--;
    sim_run_ms(sim, 2000);
    sim_stop_server(sim);
    Problem problem;
    PlaybackCounts counts = {0};
    assert_int_equal(verify(FILE_NAME, &counts, &problem), PLAYBACK_FAILED);
    assert_contains(problem.text, "does not match");
}

SCENARIO(a_recording_never_replaces_a_file) {
    scratch_write("precious", "text");
    strcpy(sim->options.record, "precious");
    sim->options.port = 0;
    strcpy(sim->options.bind, "127.0.0.1");
    Problem problem;
    Server *server = server_create(&(ServerDesc){.options = &sim->options}, &problem);
    assert_true(server && server_destroy(server) && file_exists("precious-2"));
    assert_string_equal(scratch_read("precious"), "text");
}

SCENARIO(a_replay_is_watched_through_the_server_from_any_players_eyes) {
    record(sim);
    sim->replay = FILE_NAME;
    sim_start_server(sim);
    SimClient *eye = JOIN(.name = "eye");
    sim_run_ms(sim, 6000);
    const View *view = sim_view(eye);
    assert_int_equal(view->status.life, LIFE_SPECTATING);
    AWAIT(strcmp(client_player_name(eye->client, sim_view(eye)->status.subject), "ada") == 0, 500);
    client_request(eye->client, (Request){.kind = REQUEST_WATCH});
    AWAIT(strcmp(client_player_name(eye->client, sim_view(eye)->status.subject), "bob") == 0, 1000);
    Position before = view->body.position;
    AWAIT(!position_within(before, sim_view(eye)->body.position, CELLS(1)), 5000);
    AWAIT(server_replay_has_ended(sim->server), 70000);
    assert_int_equal(sim->server->playback_result, PLAYBACK_ENDED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_recording_plays_back_to_the_same_state),
        PREPARED(a_cut_recording_plays_to_the_cut_and_a_changed_one_is_refused),
        PREPARED(a_game_that_went_another_way_is_caught),
        PREPARED(a_recording_never_replaces_a_file),
        PREPARED(a_replay_is_watched_through_the_server_from_any_players_eyes),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
