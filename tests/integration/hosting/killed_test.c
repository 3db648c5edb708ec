/* Kills a server outright, at random moments, while runs are ending as fast as its players can restart.
 * GLOAM_KILLS sets how many times. */
#include "client/core/client.h"
#include "server/game/run.h"
#include "server/server.h"
#include "tests/support/scratch.h"
#include "tests/support/server_inside.h"
#include "tests/support/test.h"

#include <signal.h>
#include <sqlite3.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define PLAYERS 8
#define SHOWN_LIMIT 4096
#define TIMEOUT (60 * SECOND)

/* Every run gets a score of its own, by which it is found again. */
static void serve_until_killed(int report, int64_t first_score) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    ServerOptions options = server_default_options();
    options.port = 0;
    options.mode = MODE_CLASSIC;
    options.party_size = options.save_seconds = 1;
    strcpy(options.bind, "127.0.0.1");
    strcpy(options.data_dir, "data");
    Problem problem;
    Server *server = server_create(&(ServerDesc){.options = &options}, &problem);
    Address address = server ? server_address(server) : (Address){0};
    if (!server || write(report, &address, sizeof address) != sizeof address) {
        fprintf(stderr, "%s\n", problem.text);
        _exit(EXIT_FAILURE);
    }
    for (int64_t score = first_score;; clock_sleep(2 * MILLISECOND)) {
        server_step(server, clock_now());
        Game *game = server_game(server);
        for (size_t i = 0; i < game->players.count; i++) {
            Player *player = game->players.items[i];
            if (player_is_alive(player) && player->hero.age > 0) {
                player->hero.score = score++;
                run_fall(game, player);
            }
        }
    }
}

typedef struct Onlookers {
    Client *clients[PLAYERS];
    int64_t shown[SHOWN_LIMIT];
    size_t count;
} Onlookers;

static void look_on(Onlookers *onlookers) {
    for (size_t i = 0; i < PLAYERS; i++) {
        Client *client = onlookers->clients[i];
        client_update(client, clock_now(), (Controls){0});
        for (ServerMessage message; client_next_message(client, &message);) {
            if (message.kind == MESSAGE_RUN_STORED && onlookers->count < SHOWN_LIMIT) {
                onlookers->shown[onlookers->count++] = message.scores.own.score;
                client_request(client, (Request){.kind = REQUEST_RESTART});
            }
        }
    }
    clock_sleep(MILLISECOND);
}

static int64_t ask(sqlite3 *database, const char *query, int64_t argument) {
    sqlite3_stmt *statement = NULL;
    assert_int_equal(sqlite3_prepare_v2(database, query, -1, &statement, NULL), SQLITE_OK);
    sqlite3_bind_int64(statement, 1, argument);
    assert_int_equal(sqlite3_step(statement), SQLITE_ROW);
    int64_t answer = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    return answer;
}

/* Read-only, so that it is the next server that recovers the file. */
static void assert_all_stored(const Onlookers *onlookers) {
    sqlite3 *database = NULL;
    assert_int_equal(sqlite3_open_v2("data/gloam.db", &database, SQLITE_OPEN_READONLY, NULL), SQLITE_OK);
    assert_int_equal(ask(database, "SELECT integrity_check = 'ok' FROM pragma_integrity_check", 0), 1);
    for (size_t i = 0; i < onlookers->count; i++) {
        assert_int_equal(ask(database, "SELECT count(*) FROM runs WHERE score = ?", onlookers->shown[i]), 1);
    }
    sqlite3_close(database);
}

static size_t play_and_kill(const KeyPair *keys, int64_t first_score, Micros delay) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t server = fork();
    if (server == 0) {
        serve_until_killed(ends[1], first_score);
    }
    close(ends[1]);
    Address address;
    assert_int_equal(read(ends[0], &address, sizeof address), sizeof address);
    close(ends[0]);

    Onlookers onlookers = {0};
    for (size_t i = 0; i < PLAYERS; i++) {
        Problem problem;
        onlookers.clients[i] =
            client_open(&(ClientDesc){.address = address, .key = keys[i]}, clock_now(), &problem);
    }
    for (Micros give_up = clock_now() + TIMEOUT; onlookers.count == 0; look_on(&onlookers)) {
        assert_true(clock_now() < give_up);
    }
    for (Micros end = clock_now() + delay; clock_now() < end;) {
        look_on(&onlookers);
    }
    kill(server, SIGKILL);
    waitpid(server, NULL, 0);
    look_on(&onlookers);
    for (size_t i = 0; i < PLAYERS; i++) {
        client_destroy(onlookers.clients[i]);
    }
    assert_all_stored(&onlookers);
    return onlookers.count;
}

TEST(the_store_opens_with_every_run_that_a_player_was_shown) {
    const char *wanted = getenv("GLOAM_KILLS");
    long kills = strtol(wanted ? wanted : "5", NULL, 10);
    KeyPair keys[PLAYERS];
    for (size_t i = 0; i < PLAYERS; i++) {
        keys[i] = key_pair_generate();
    }
    Random random = {9};
    size_t shown = 0;
    for (long i = 1; i <= kills; i++) {
        shown += play_and_kill(keys, i * 1000000, random_below(&random, 300000));
    }
    print_message("%zu runs were shown over %ld kills\n", shown, kills);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_store_opens_with_every_run_that_a_player_was_shown)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
