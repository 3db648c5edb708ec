/* Disks that stop answering. SQLite's writes are held where the test says, and the clock is moved on. */
#include "server/store/database.h"
#include "tests/unit/host/hosted.h"

#include <stdatomic.h>
#include <unistd.h>

static const char *_Atomic stalled_part; /* Writes to files whose path has it wait. */
static atomic_int held_writes;
static _Atomic Micros time_skipped;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
Micros __real_clock_now(void);
Micros __wrap_clock_now(void);

Micros __wrap_clock_now(void) {
    return __real_clock_now() + time_skipped;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */

static void wait_if_stalled(int descriptor) {
    char link[32];
    Path path = {""};
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    const char *part = stalled_part;
    if (part && readlink(link, path.text, sizeof path.text - 1) > 0 && strstr(path.text, part)) {
        for (held_writes++; stalled_part;) {
            clock_sleep(MILLISECOND);
        }
        held_writes--;
    }
}

static ssize_t stalling_write(int descriptor, const void *bytes, size_t size) {
    wait_if_stalled(descriptor);
    return write(descriptor, bytes, size);
}

static ssize_t stalling_pwrite(int descriptor, const void *bytes, size_t size, off64_t offset) {
    wait_if_stalled(descriptor);
    return pwrite64(descriptor, bytes, size, offset);
}

static SimClient *ask(Sim *sim, const char *line) {
    SimClient *admin = JOIN(.role = ROLE_ADMIN, .key = &sim->owner);
    Request request = {.kind = REQUEST_COMMAND};
    text_copy(request.command.line, COMMAND_SIZE, line);
    client_request(admin->client, request);
    AWAIT_DISK(held_writes > 0);
    return admin;
}

static void assert_fails_with(Sim *sim, const SimClient *admin, const char *words) {
    AWAIT_DISK(has_replied(admin));
    assert_true(sim_message(admin, MESSAGE_REPLY)->reply.failed);
    assert_contains(sim_message(admin, MESSAGE_REPLY)->reply.text, words);
}

static void start_and_stall(Sim *sim, const char *folder, const char *part) {
    stalled_part = NULL;
    start_in(sim, folder);
    assert_string_equal(command(sim, "save"), "Saved.");
    stalled_part = part;
}

SCENARIO(a_stalled_backup_holds_up_nothing_and_is_given_up) {
    start_and_stall(sim, "sound", "/usb/");
    SimClient *admin = ask(sim, "backup usb/monday");
    assert_int_equal(sim_state(JOIN_STORED(.name = "ada"))->phase, CLIENT_JOINED);
    assert_string_equal(command(sim, "save"), "Saved.");
    time_skipped += STORE_TIMEOUT;
    assert_contains(command(sim, "status"), "storage: backup stalled");
    time_skipped += BACKUP_TIMEOUT;
    assert_fails_with(sim, admin, "stalled");
    assert_contains(command(sim, "backup tuesday"), "Backed up");
    stalled_part = NULL;
    AWAIT_DISK(!store_health(sim->server->store).is_backup_stalled);
    assert_int_equal(rmdir("sound/backups/usb"), 0);
}

SCENARIO(on_a_stalled_disk_a_ban_says_so_and_is_in_a_backup_and_is_stored_later) {
    start_and_stall(sim, "slow", "slow/gloam.db");
    SimClient *admin = ask(sim, "ban 10.9.9.9");
    assert_false(has_replied(admin));
    time_skipped += STORE_TIMEOUT;
    assert_fails_with(sim, admin, "in force, but not stored");
    assert_contains(command(sim, "status"), "storage: stalled");
    assert_contains(command(sim, "backup safe"), "Backed up");
    stalled_part = NULL;
    AWAIT_DISK(!store_health(sim->server->store).is_failing);
    const char *const folders[] = {"slow", "slow/backups/safe"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        sim_stop_server(sim);
        start_in(sim, folders[i]);
        assert_contains(command(sim, "rulings"), "10.9.9.9");
    }
}

SCENARIO(a_server_stops_although_its_disk_has_stalled_and_leaves_a_copy_on_another) {
    start_and_stall(sim, "dead", "dead/gloam.db");
    ask(sim, "ban 10.9.9.9");
    time_skipped += STORE_TIMEOUT;
    Problem problem;
    assert_false(server_stop(sim->server, &problem));
    transport_destroy(sim->transport);
    sim->server = NULL;
    stalled_part = NULL;
    assert_contains(problem.text, "a whole backup with them is in /");
    Path rescue = path_of(strchr(problem.text, '/'));
    strstr(rescue.text, "gloam-rescue-")[strlen("gloam-rescue-12345678")] = '\0';
    Store *store = store_open(rescue.text, NULL, &problem);
    assert_non_null(store);
    List sanctions = store_take_sanctions(store);
    assert_int_equal(sanctions.count, 1);
    list_free(&sanctions);
    assert_true(store_close(store));
    const char *const names[] = {"gloam.db",    "server.key",        "admin.key",
                                 "server.lock", "invitation.secret", ""};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(remove(path_join(rescue.text, names[i]).text), 0);
    }
    /* The abandoned thread ends by itself once the disk answers. */
    for (int turn = 0; turn < 30000 && file_is_locked("dead/server.lock"); turn++) {
        clock_sleep(2 * MILLISECOND);
    }
    assert_false(file_is_locked("dead/server.lock"));
}

int main(void) {
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    system->xSetSystemCall(system, "write", (sqlite3_syscall_ptr)stalling_write);
    system->xSetSystemCall(system, "pwrite", (sqlite3_syscall_ptr)stalling_pwrite);
    system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)stalling_pwrite);
    const struct CMUnitTest tests[] = {
        PREPARED(a_stalled_backup_holds_up_nothing_and_is_given_up),
        PREPARED(on_a_stalled_disk_a_ban_says_so_and_is_in_a_backup_and_is_stored_later),
        PREPARED(a_server_stops_although_its_disk_has_stalled_and_leaves_a_copy_on_another),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
