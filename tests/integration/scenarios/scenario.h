/* What every scenario needs: a simulation that is cleared away even if the test fails. */
#pragma once

#include "tests/sim/stage.h"
#include "tests/support/classic.h"
#include "tests/support/test.h"

#define SCENARIO_SEED 7

static inline int scenario_prepare(void **state) {
    *state = sim_prepare(SCENARIO_SEED);
    return 0;
}

static inline int scenario_start(void **state) {
    *state = sim_create(SCENARIO_SEED);
    return 0;
}

static inline int scenario_end(void **state) {
    sim_destroy(*state);
    return 0;
}

/* Declares a test that is given `sim`. */
#define SCENARIO(name)                                                                                       \
    static void name##_story(Sim *sim);                                                                      \
    static void name(void **state) {                                                                         \
        name##_story(*state);                                                                                \
    }                                                                                                        \
    static void name##_story(Sim *sim)

/* List one with its server running, or with its server left for it to set up and start. */
#define RUNNING(name) cmocka_unit_test_setup_teardown(name, scenario_start, scenario_end)
#define PREPARED(name) cmocka_unit_test_setup_teardown(name, scenario_prepare, scenario_end)

#define JOIN(...) sim_join(sim, &(SimClientDesc){__VA_ARGS__})

/* Runs until the condition holds, and fails if that takes longer. */
#define AWAIT(condition, milliseconds)                                                                       \
    do {                                                                                                     \
        SIM_RUN_UNTIL(sim, condition, milliseconds);                                                         \
        assert_true(condition);                                                                              \
    } while (0)

/* The link that the netcode is built for. */
#define BAD_LINK ((Impairment){.lag_ms = 150, .jitter_ms = 30, .loss_percent = 5, .duplicate_percent = 2})

/* Gives a staging order, which must be carried out. */
static inline void must_stage(SimClient *client, const char *text) {
    assert_int_equal(sim_stage(client, text, client->sim->now + 5 * SECOND, &(Problem){""}), RESULT_DONE);
}
