#include "server/admin/admin_storage.h"

#include "server/core/backup_settings.h"

#include <string.h>
#include <time.h>

#define BACKUPS_FOLDER "backups"

/* How long a stopping server waits for a reload, whose files may be on a stalled disk. */
#define LAST_RELOAD_TIMEOUT (2 * SECOND)

typedef enum Awaited { AWAITS_WRITE, AWAITS_BACKUP, AWAITS_RELOAD, AWAITS_STOP } Awaited;

typedef struct WaitingCall {
    uint64_t ticket; /* For the store. */
    Awaited awaited;
    Caller caller;
    Path folder;   /* Of a backup. */
    json_t *reply; /* To a change, if it turns out to be stored. */
} WaitingCall;

/* NULL if too many are waiting already. */
static WaitingCall *defer(const Call *call, Awaited awaited) {
    Server *server = call->server;
    if (server->waiting_calls.count >= WAITING_CALLS_LIMIT + (awaited == AWAITS_STOP)) {
        return NULL;
    }
    WaitingCall *waiting = allocate(1, sizeof *waiting);
    waiting->ticket = ++server->calls_deferred;
    waiting->awaited = awaited;
    waiting->caller = call->caller;
    list_add(&server->waiting_calls, waiting);
    return waiting;
}

static void conclude(Server *server, size_t index, json_t *reply) {
    WaitingCall *waiting = server->waiting_calls.items[index];
    call_answer(server, waiting->caller, reply);
    list_remove_at(&server->waiting_calls, index);
    json_decref(waiting->reply);
    free(waiting);
}

static json_t *too_busy(void) {
    return call_failed("Too many commands are waiting for the disk. Try again soon.");
}

static json_t *nothing_stored(void) {
    return call_failed("This server is temporary, and stores nothing.");
}

static json_t *not_dedicated(void) {
    return call_failed("This server runs inside the game; use the host's menu.");
}

static const char *message_of(const json_t *reply) {
    const char *message = json_string_value(json_object_get(reply, "message"));
    return message ? message : "Done.";
}

static json_t *with_stored(json_t *reply, bool is_stored) {
    json_object_set_new(reply, "stored", json_boolean(is_stored));
    return reply;
}

static json_t *not_stored(const json_t *reply, const char *cause) {
    return with_stored(call_failed("%s That is in force, but not stored yet, so a restart may undo it: %s.",
                                   message_of(reply), cause),
                       false);
}

json_t *admin_storage_answer_when_stored(const Call *call, json_t *reply) {
    if (json_object_get(reply, "error")) {
        return reply;
    }
    if (!host_keeps_data(call->server)) {
        json_object_set_new(reply, "message",
                            json_sprintf("%s This server is temporary, so that lasts only until it stops.",
                                         message_of(reply)));
        return with_stored(reply, false);
    }
    WaitingCall *waiting = defer(call, AWAITS_WRITE);
    if (!waiting) {
        json_t *failure = not_stored(reply, "too many commands are waiting for the disk");
        json_decref(reply);
        return failure;
    }
    waiting->reply = reply;
    store_flush(call->server->clients.store, waiting->ticket);
    return NULL;
}

json_t *call_save(Call *call) {
    if (!host_keeps_data(call->server)) {
        return nothing_stored();
    }
    const WaitingCall *waiting = defer(call, AWAITS_WRITE);
    if (waiting) {
        clients_save(&call->server->clients, waiting->ticket);
    }
    return waiting ? NULL : too_busy();
}

static Path backup_folder(const Server *server, const char *given) {
    char stamp[32] = "";
    struct tm calendar = {0};
    gmtime_r(&(time_t){host_date(server)}, &calendar);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H%M%SZ", &calendar);
    Path usual = path_join(server->folder.text, BACKUPS_FOLDER);
    return path_join(given[0] == '/' ? "" : usual.text, given[0] ? given : stamp);
}

json_t *call_backup(Call *call) {
    Server *server = call->server;
    if (server->options.temporary) {
        return nothing_stored();
    }
    WaitingCall *waiting = defer(call, AWAITS_BACKUP);
    if (waiting) {
        waiting->folder = backup_folder(server, call->argument);
        clients_save(&server->clients, 0);
        backup_settings_update(server);
        store_back_up(server->clients.store, waiting->folder.text, waiting->ticket);
    }
    return waiting ? NULL : too_busy();
}

/* `failure` is NULL if what it waited for is on the disk. */
static json_t *storage_reply(const WaitingCall *waiting, const char *failure) {
    if (waiting->reply) {
        return failure ? not_stored(waiting->reply, failure) : with_stored(json_incref(waiting->reply), true);
    }
    if (waiting->awaited == AWAITS_WRITE) {
        return failure ? call_failed("Not saved yet: %s.", failure) : call_done("Saved.");
    }
    if (failure) {
        return call_failed("No backup was made: %s.", failure);
    }
    json_t *reply = call_done("Backed up to %s", waiting->folder.text);
    json_object_set_new(reply, "folder", call_string(waiting->folder.text));
    return reply;
}

void admin_storage_take_answer(Server *server, const StoreAnswer *answer) {
    for (size_t i = server->waiting_calls.count; i-- > 0;) {
        const WaitingCall *waiting = server->waiting_calls.items[i];
        if (waiting->ticket == answer->ticket) {
            conclude(server, i, storage_reply(waiting, answer->failed ? answer->problem.text : NULL));
        }
    }
}

static void start_reload(Server *server) {
    server->reload = reload_start(server->invocation, &server->key.public_key);
    server->reloads_again = false;
    server->reloads_started++;
}

json_t *call_reload(Call *call) {
    Server *server = call->server;
    if (!server->invocation) {
        return not_dedicated();
    }
    WaitingCall *waiting = defer(call, AWAITS_RELOAD);
    if (!waiting) {
        return too_busy();
    }
    /* One that is under way may have read the file before its latest change. */
    server->reloads_again = true;
    if (!server->reload) {
        start_reload(server);
    }
    return NULL;
}

static json_t *adopt(Server *server, const Reloaded *fresh) {
    if (fresh->failed) {
        return call_failed("The old settings stay: %s", fresh->problem.text);
    }
    OptionChanges changes = host_take_reloaded(server, fresh);
    reload_note_rules(fresh, server->clients.game->vault_rules, &changes);
    return call_done("Reloaded. Changed: %s.%s%s%s", changes.applied[0] ? changes.applied : "nothing",
                     changes.need_restart[0] ? " Waiting for a restart: " : "", changes.need_restart,
                     changes.need_restart[0] ? "." : "");
}

void admin_storage_step(Server *server) {
    if (admin_storage_is_busy(server) && store_health(server->clients.store).is_stalled) {
        for (size_t i = server->waiting_calls.count; i-- > 0;) {
            const WaitingCall *waiting = server->waiting_calls.items[i];
            if (waiting->awaited == AWAITS_WRITE) {
                conclude(server, i, storage_reply(waiting, STORE_STALLED_TEXT));
            }
        }
    }
    const Reloaded *fresh = server->reload ? reload_result(server->reload) : NULL;
    if (!fresh) {
        return;
    }
    json_t *reply = server->reloads_again ? NULL : adopt(server, fresh);
    reload_destroy(server->reload);
    server->reload = NULL;
    if (!reply) {
        start_reload(server);
        return;
    }
    for (size_t i = server->waiting_calls.count; i-- > 0;) {
        if (((const WaitingCall *)server->waiting_calls.items[i])->awaited == AWAITS_RELOAD) {
            conclude(server, i, json_incref(reply));
        }
    }
    json_decref(reply);
}

void admin_storage_finish(Server *server, const Problem *failure) {
    for (size_t i = server->waiting_calls.count; i-- > 0;) {
        const WaitingCall *waiting = server->waiting_calls.items[i];
        if (waiting->awaited == AWAITS_STOP && failure) {
            conclude(server, i, call_failed("Stopping: %s.", failure->text));
        } else if (waiting->awaited == AWAITS_STOP) {
            conclude(server, i, call_done("Saved. Stopping."));
        } else if (waiting->awaited == AWAITS_WRITE) {
            conclude(server, i, storage_reply(waiting, failure ? failure->text : NULL));
        } else {
            conclude(server, i, call_failed("The server stopped first."));
        }
    }
}

void admin_storage_free(Server *server) {
    Micros end = clock_now() + LAST_RELOAD_TIMEOUT;
    while (server->reload && !reload_result(server->reload) && clock_now() < end) {
        clock_sleep(MILLISECOND);
    }
    if (server->reload && reload_result(server->reload)) {
        reload_destroy(server->reload);
    }
    list_free(&server->waiting_calls);
}

json_t *call_new_round(Call *call) {
    Clients *clients = &call->server->clients;
    clients_apply(clients, &(GameCommand){.kind = COMMAND_NEW_ROUND});
    clients_save(clients, 0);
    call->server->saved_round = clients->game->round;
    return admin_storage_answer_when_stored(call, call_done("Round %u has begun.", clients->game->round));
}

json_t *call_stop(Call *call) {
    if (!call->server->invocation) {
        return not_dedicated();
    }
    call->server->is_asked_to_stop = true;
    /* Only gloam-admin is still there after the last save. */
    if (call->caller.source != CALL_PROGRAM || call->server->options.temporary) {
        return call_done("Stopping.");
    }
    return defer(call, AWAITS_STOP) ? NULL : too_busy();
}
