#include "client/tools/commands.h"

static const Command *const subcommands[] = {&map_command, &shot_command, &bench_command, NULL};

static int run(const void *options, const Invocation *invocation) {
    (void)options;
    return command_misused(invocation->command, "name a command: map, shot or bench");
}

static const Command gloam = {.name = "gloam",
                              .summary = "A co-operative first-person maze game",
                              .subcommands = subcommands,
                              .run = run};

int main(int argc, char **argv) {
    return command_main(&gloam, argc, argv);
}
