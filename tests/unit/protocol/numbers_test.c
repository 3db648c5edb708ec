/* Generates the tables at the end of docs/messages.md, and checks the page against them. */
#include "common/content/look.h"
#include "common/net/disconnect_reason.h"
#include "common/os/file.h"
#include "common/protocol/input_packet.h"
#include "common/protocol/server_message.h"
#include "tests/support/test.h"

#include <ctype.h>
#include <stdlib.h>

#define PAGE GLOAM_SOURCE_DIR "/docs/messages.md"
#define LAST_WRITTEN_WORDS "protocol_numbers_test --write`.\n"

/* For the enums whose members have no names in the programs. */
#define NAMED(constant) [constant] = #constant
static const char *const requests[REQUEST_KIND_COUNT] = {
    NAMED(REQUEST_HELLO), NAMED(REQUEST_SAY),   NAMED(REQUEST_RESTART),    NAMED(REQUEST_MARK),
    NAMED(REQUEST_WATCH), NAMED(REQUEST_NAMES), NAMED(REQUEST_SCOREBOARD), NAMED(REQUEST_COMMAND),
    NAMED(REQUEST_STAGE), NAMED(REQUEST_PARTY), NAMED(REQUEST_CHOOSE),     NAMED(REQUEST_GIVE_UP)};
static const char *const messages[MESSAGE_KIND_COUNT] = {
    NAMED(MESSAGE_WELCOME),    NAMED(MESSAGE_EVENT),      NAMED(MESSAGE_CHAT),  NAMED(MESSAGE_NAMES),
    NAMED(MESSAGE_SCOREBOARD), NAMED(MESSAGE_RUN_STORED), NAMED(MESSAGE_REPLY), NAMED(MESSAGE_SANCTION),
    NAMED(MESSAGE_RECEIPT),    NAMED(MESSAGE_ROSTER),     NAMED(MESSAGE_PAUSE)};
static const char *const roles[ROLE_COUNT] = {NAMED(ROLE_PLAYER), NAMED(ROLE_SPECTATOR), NAMED(ROLE_ADMIN)};
static const char *const scopes[CHAT_SCOPE_COUNT] = {NAMED(CHAT_PARTY), NAMED(CHAT_ALL), NAMED(CHAT_SERVER)};
static const char *const lives[LIFE_COUNT] = {NAMED(LIFE_ALIVE), NAMED(LIFE_FALLEN),
                                              NAMED(LIFE_DEAD),  NAMED(LIFE_WAITING),
                                              NAMED(LIFE_WISP),  NAMED(LIFE_SPECTATING)};
static const char *const goals[GOAL_COUNT] = {NAMED(GOAL_NONE),   NAMED(GOAL_VAULT),   NAMED(GOAL_KEY),
                                              NAMED(GOAL_CHEST),  NAMED(GOAL_HOLE),    NAMED(GOAL_REVIVE),
                                              NAMED(GOAL_BEACON), NAMED(GOAL_EMBER),   NAMED(GOAL_KEEPER),
                                              NAMED(GOAL_SEAL),   NAMED(GOAL_LANTERN), NAMED(GOAL_FIRE)};
static const char *const outcomes[SHOT_OUTCOME_COUNT] = {NAMED(SHOT_MISSED), NAMED(SHOT_HIT),
                                                         NAMED(SHOT_FORESTALLED)};
static const char *const phases[JOURNEY_PHASE_COUNT] = {NAMED(JOURNEY_NONE), NAMED(JOURNEY_CAMP),
                                                        NAMED(JOURNEY_DEPTH), NAMED(JOURNEY_OVER)};
static const char *const torches[TORCH_STATE_COUNT] = {NAMED(TORCH_BURNING), NAMED(TORCH_SNUFFED),
                                                       NAMED(TORCH_PLANTED)};
static const char *const actions[HAND_ACTION_COUNT] = {
    NAMED(HAND_NONE),       NAMED(HAND_READY),   NAMED(HAND_UNREADY),   NAMED(HAND_BUY_OIL),
    NAMED(HAND_REVIVE),     NAMED(HAND_KINDLE),  NAMED(HAND_TAKE_UP),   NAMED(HAND_PUT_DOWN),
    NAMED(HAND_PLANT),      NAMED(HAND_RELIGHT), NAMED(HAND_SHARE_OIL), NAMED(HAND_RECALL),
    NAMED(HAND_TAKE_WEAPON)};

/* The words after a constant's prefix, in lower case and in back quotes. */
static Problem word_of(const char *constant) {
    Problem word;
    problem_set(&word, "`%s`", strchr(constant, '_') + 1);
    for (char *letter = word.text; *letter; letter++) {
        *letter = (char)tolower(*letter);
    }
    return word;
}

static void start_table(FILE *out, const char *title, const char *third_column) {
    fprintf(out, "\n### %s\n\n| Number | Name |", title);
    if (third_column) {
        fprintf(out, " %s |", third_column);
    }
    fprintf(out, "\n|---|---|%s\n", third_column ? "---|" : "");
}

static void print_constants(FILE *out, const char *title, const char *const *constants, size_t count) {
    start_table(out, title, NULL);
    for (size_t i = 0; i < count; i++) {
        assert_non_null(constants[i]);
        fprintf(out, "| %zu | %s |\n", i, word_of(constants[i]).text);
    }
}

static void print_content(FILE *out) {
    start_table(out, "Modes", NULL);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        fprintf(out, "| %u | `%s` |\n", mode, mode_rules(mode)->name);
    }
    start_table(out, "Things", "Category");
    fputs("| 0 | None | |\n", out);
#define THING(category, id, name, ...)                                                                       \
    fprintf(out, "| %d | `%s` | %s |\n", THING_##id, name, word_of(#category).text);
#include "common/content/things.def"
    start_table(out, "Poses", NULL);
#define AS_ROW(pose, name) fprintf(out, "| %d | `%s` |\n", pose, name);
    POSES(AS_ROW)
    start_table(out, "Fields of a look", "Highest value");
#define LOOK(field, form, highest)                                                                           \
    fprintf(out, "| %zu | `%s` | %d |\n", offsetof(Look, field), #field, highest);
#include "common/content/look.def"
}

static char *tables(void) {
    static const char *const audiences[] = {[AUDIENCE_NOBODY] = "Nobody: it is only logged",
                                            [AUDIENCE_PLAYER] = "The player",
                                            [AUDIENCE_SQUAD] = "The player's squad"};
    char *text;
    size_t size;
    FILE *out = file_open_memory(&text, &size);
    print_constants(out, "Request kinds", requests, COUNT_OF(requests));
    print_constants(out, "Message kinds", messages, COUNT_OF(messages));
    print_constants(out, "Roles", roles, COUNT_OF(roles));
    print_constants(out, "Chat scopes", scopes, COUNT_OF(scopes));
    start_table(out, "Party actions", NULL);
    for (PartyAction action = 0; action < PARTY_ACTION_COUNT; action++) {
        fprintf(out, "| %u | `%s` |\n", action, party_action_name(action));
    }
    start_table(out, "Member states", NULL);
    for (MemberState state = 0; state < MEMBER_STATE_COUNT; state++) {
        fprintf(out, "| %u | `%s` |\n", state, member_state_name(state));
    }
    print_constants(out, "Lives", lives, COUNT_OF(lives));
    print_constants(out, "Goals", goals, COUNT_OF(goals));
    print_constants(out, "Shot outcomes", outcomes, COUNT_OF(outcomes));
    start_table(out, "Fields of a journey", "Highest value");
    int place = 0;
#define JOURNEY(type, field, highest)                                                                        \
    fprintf(out, "| %d | `%s` | %lld |\n", place++, #field, (long long)(highest));
#include "common/protocol/journey.def"
    print_constants(out, "Journey phases", phases, COUNT_OF(phases));
    print_constants(out, "Torch states", torches, COUNT_OF(torches));
    print_constants(out, "Actions", actions, COUNT_OF(actions));
    print_content(out);
    start_table(out, "Events", "Sent to");
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        fprintf(out, "| %u | `%s` | %s |\n", kind, event_name(kind), audiences[event_audience(kind)]);
    }
    start_table(out, "Disconnect reasons", NULL);
    for (DisconnectReason reason = 0; reason < DISCONNECT_COUNT; reason++) {
        fprintf(out, "| %u | `%s` |\n", reason, disconnect_reason_name(reason));
    }
    fclose(out);
    return text;
}

static char *read_page(char **generated) {
    char *page = file_read(PAGE, 1 << 20, NULL, &(Problem){""});
    assert_contains(page ? page : "", LAST_WRITTEN_WORDS);
    *generated = page ? strstr(page, LAST_WRITTEN_WORDS) + strlen(LAST_WRITTEN_WORDS) : NULL;
    return page;
}

TEST(the_tables_are_those_of_the_code) {
    char *generated;
    char *page = read_page(&generated);
    char *expected = tables();
    assert_string_equal(generated, expected);
    free(expected);
    free(page);
}

TEST(every_request_and_message_is_described) {
    char *generated;
    char *page = read_page(&generated);
    for (size_t i = 0; i < COUNT_OF(requests) + COUNT_OF(messages); i++) {
        bool is_request = i < COUNT_OF(requests);
        Problem row;
        problem_set(&row, "\n| %s |",
                    word_of(is_request ? requests[i] : messages[i - COUNT_OF(requests)]).text);
        assert_contains(strstr(page, is_request ? "\n## Requests" : "\n## Server messages"), row.text);
    }
    Problem velocity;
    problem_set(&velocity, "`-%d..%d`", VELOCITY_MAX, VELOCITY_MAX);
    assert_contains(page, velocity.text);
    free(page);
}

TEST(an_empty_input_packet_is_the_four_bytes_that_the_page_gives) {
    uint8_t bytes[16];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_input_packet(&wire, &(InputPacket){0}, 0);
    assert_int_equal(wire_finish(&wire), 4);
    Problem spelt;
    problem_set(&spelt, "`%02x %02x %02x %02x`", bytes[0], bytes[1], bytes[2], bytes[3]);
    char *generated;
    char *page = read_page(&generated);
    assert_contains(page, spelt.text);
    free(page);
}

static int write_page(void) {
    char *generated;
    char *page = read_page(&generated);
    char *fresh = tables();
    FILE *out = fopen(PAGE, "w");
    bool failed = !out || fprintf(out, "%.*s%s", (int)(generated - page), page, fresh) < 0;
    failed |= out && fclose(out) != 0;
    free(fresh);
    free(page);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tables_are_those_of_the_code),
        cmocka_unit_test(every_request_and_message_is_described),
        cmocka_unit_test(an_empty_input_packet_is_the_four_bytes_that_the_page_gives),
    };
    return argc == 2 && strcmp(argv[1], "--write") == 0 ? write_page()
                                                        : cmocka_run_group_tests(tests, NULL, NULL);
}
