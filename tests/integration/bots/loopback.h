/* What the tests of the real gloam-bots share. */
#pragma once

#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

typedef struct Loopback {
    Process *server;
    char address[32];
} Loopback;

/* Starts a temporary server, with any further options, and waits until it listens. */
#define LOOPBACK(...)                                                                                        \
    loopback_await(process_start(WORDS("gloam-server", "--temporary", "--mode", "classic", "--bind",         \
                                       "127.0.0.1", "--port", "0", __VA_ARGS__)))
Loopback loopback_await(Process *server);

/* A figure from the JSON report on the last line of the output. */
double report_figure(Process *bots, const char *field);

#define PROGRAM_TEST(name) cmocka_unit_test_teardown(name, process_teardown)
