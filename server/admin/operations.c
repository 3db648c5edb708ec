/* The commands that act on the server as a whole. Those that need the disk are answered once it is done. */
#include "common/base/calendar.h"
#include "server/admin/call.h"
#include "server/core/data_folder.h"
#include "server/core/invitation.h"
#include "server/core/load_world.h"
#include "server/core/reach.h"

#include <string.h>

#define BACKUPS_FOLDER "backups"

#define NOTHING_STORED "This server is temporary, and stores nothing."
#define NOT_DEDICATED "This server runs inside the game; use the host's menu."

/* How long a stopping server waits for a reload, whose files may be on a stalled disk. */
#define LAST_RELOAD_TIMEOUT (2 * SECOND)

typedef enum Awaited {
    AWAITS_WRITE,
    AWAITS_BACKUP,
    AWAITS_RELOAD,
    AWAITS_SECRET,
    AWAITS_SCORES,
    AWAITS_STOP
} Awaited;

typedef struct WaitingCall {
    uint64_t ticket; /* For the store. */
    Awaited awaited;
    Caller caller;
    json_t *success, *failure; /* The two possible replies. The cause is added to the second. */
} WaitingCall;

static json_t *with(json_t *reply, const char *key, json_t *value) {
    json_object_set_new(reply, key, value);
    return reply;
}

static json_t *with_cause(json_t *failure, const char *cause) {
    const char *start = json_string_value(json_object_get(failure, "error"));
    json_object_update_new(failure, CALL_FAILED("%s: %s%s", start, cause,
                                                cause[0] && strrchr(cause, '\0')[-1] == '.' ? "" : "."));
    return failure;
}

/* Takes over both replies. Returns NULL, and the call's ticket is then `deferred_calls`; or the failure, if
 * too many are waiting already. */
static json_t *defer(const Call *call, Awaited awaited, json_t *success, json_t *failure) {
    Server *server = call->server;
    /* Moderators leave room for admins. */
    size_t limit = call->rank == RANK_ADMIN ? WAITING_CALLS_LIMIT : WAITING_CALLS_LIMIT / 2;
    if (server->waiting_calls.count >= limit + (awaited == AWAITS_STOP)) {
        json_decref(success);
        return with_cause(failure, "too many commands are waiting for the disk; try again soon");
    }
    WaitingCall waiting = {++server->counts.deferred_calls, awaited, call->caller, success, failure};
    list_add(&server->waiting_calls, duplicate(&waiting, sizeof waiting));
    return NULL;
}

/* Answers the calls that wait for this: all of them if `ticket` is 0. `cause` is NULL on success, and
 * `message` may then replace their own. */
static void conclude(Server *server, Awaited awaited, uint64_t ticket, const char *cause,
                     const char *message) {
    for (size_t i = server->waiting_calls.count; i-- > 0;) {
        WaitingCall *waiting = server->waiting_calls.items[i];
        if (waiting->awaited == awaited && (ticket == 0 || waiting->ticket == ticket)) {
            json_t *success =
                message ? with(waiting->success, "message", call_string(message)) : waiting->success;
            json_decref(cause ? success : waiting->failure);
            call_answer(server, waiting->caller, cause ? with_cause(waiting->failure, cause) : success);
            list_remove_at(&server->waiting_calls, i);
            free(waiting);
        }
    }
}

json_t *call_answer_when_stored(const Call *call, json_t *reply) {
    Server *server = call->server;
    const char *done = json_string_value(json_object_get(reply, "message"));
    if (!server_keeps_data(server)) {
        with(reply, "message",
             json_sprintf("%s This server is temporary, so that lasts only until it stops.", done));
        return with(reply, "stored", json_false());
    }
    json_t *failure = CALL_FAILED("%s That is in force, but not stored yet, so a restart may undo it", done);
    json_t *refusal =
        defer(call, AWAITS_WRITE, with(reply, "stored", json_true()), with(failure, "stored", json_false()));
    if (!refusal) {
        store_flush(server->store, server->counts.deferred_calls);
    }
    return refusal;
}

json_t *call_ask_scores(const Call *call, const ScoresQuery *query, json_t *failure) {
    json_t *refusal = defer(call, AWAITS_SCORES, json_object(), failure);
    if (!refusal) {
        store_ask_scores(call->server->store, query, call->server->counts.deferred_calls);
    }
    return refusal;
}

static void conclude_scores(Server *server, const StoreAnswer *answer) {
    /* It is made even if nobody waits any more, since a removal must be logged. */
    json_t *reply = answer->failed ? json_object() : call_scores_reply(server, &answer->page);
    for (size_t i = 0; i < server->waiting_calls.count; i++) {
        const WaitingCall *waiting = server->waiting_calls.items[i];
        if (waiting->ticket == answer->ticket) {
            json_object_update(waiting->success, reply);
        }
    }
    json_decref(reply);
    conclude(server, AWAITS_SCORES, answer->ticket, answer->failed ? answer->problem.text : NULL, NULL);
}

json_t *call_save(Call *call) {
    json_t *refusal = server_keeps_data(call->server)
                          ? defer(call, AWAITS_WRITE, CALL_DONE("Saved."), CALL_FAILED("Not saved yet"))
                          : CALL_FAILED(NOTHING_STORED);
    if (!refusal) {
        clients_save(call->server, call->server->counts.deferred_calls);
    }
    return refusal;
}

json_t *call_backup(Call *call) {
    Server *server = call->server;
    if (server->options.temporary) {
        return CALL_FAILED(NOTHING_STORED);
    }
    const char *given = call->argument;
    Path usual = path_join(server->folder.text, BACKUPS_FOLDER);
    Path folder = path_join(given[0] == '/' ? "" : usual.text,
                            given[0] ? given : calendar_utc(server_date(server), "%Y-%m-%dT%H%M%SZ").text);
    json_t *success = with(CALL_DONE("Backed up to %s", folder.text), "folder", call_string(folder.text));
    json_t *refusal = defer(call, AWAITS_BACKUP, success, CALL_FAILED("No backup was made"));
    if (!refusal) {
        clients_save(server, 0);
        data_folder_prepare_backups(server);
        store_back_up(server->store, folder.text, server->counts.deferred_calls);
    }
    return refusal;
}

json_t *call_new_round(Call *call) {
    clients_apply(call->server, &(GameCommand){.kind = COMMAND_NEW_ROUND});
    clients_save(call->server, 0);
    return call_answer_when_stored(call,
                                   CALL_DONE("Round %u has begun.", call->server->worlds->common->round));
}

/* The console is answered through the log, which must not hold the secret. */
static json_t *invitation_reply(const Call *call) {
    Destination invitation = invitation_describe(call->server);
    if (call->caller.source != CALL_CONSOLE) {
        DestinationText text = destination_secret_invitation(&invitation);
        return json_pack("{ss ss}", "message", text.text, "invitation", text.text);
    }
    invitation_show(call->server);
    return CALL_DONE("%s%s", destination_invitation(&invitation).text,
                     call->server->terminal ? ""
                                            : " is without its secret, which `gloam-admin invite` shows.");
}

json_t *call_invite(Call *call) {
    Server *server = call->server;
    if (!call->argument[0]) {
        return invitation_reply(call);
    }
    if (!text_equal_any_case(call->argument, "new")) {
        return CALL_FAILED("Write it as: invite [new]");
    }
    if (server->options.invite_file[0]) {
        return CALL_FAILED("The secret comes from invite-file. Put a new one in that file, and reload.");
    }
    invitation_renew(server);
    return invitation_is_storing(server)
               ? defer(
                     call, AWAITS_SECRET, invitation_reply(call),
                     CALL_FAILED("The new invitation is in force, but not stored, so a restart may undo it"))
               : invitation_reply(call);
}

static void conclude_invitation(Server *server, bool waits) {
    Problem failure;
    if (invitation_step(server, waits, &failure)) {
        conclude(server, AWAITS_SECRET, 0, failure.text[0] ? failure.text : NULL, NULL);
    }
}

json_t *call_stop(Call *call) {
    if (!call->server->invocation) {
        return CALL_FAILED(NOT_DEDICATED);
    }
    call->server->is_asked_to_stop = true;
    /* Only gloam-admin is still there after the last save. */
    if (call->caller.source != CALL_PROGRAM || call->server->options.temporary) {
        return CALL_DONE("Stopping.");
    }
    return defer(call, AWAITS_STOP, CALL_DONE("Saved. Stopping."), CALL_FAILED("Stopping"));
}

/* Settings are read again in a task, since files and the password's key are slow. */
typedef struct Reload {
    const Invocation *invocation;
    PublicKey server_key;
    Mode mode;
    bool succeeded;
    Problem problem;
    ServerOptions options;
    uint64_t rules_digest;
    PasswordKey password; /* If the options have one. */
} Reload;

static void read_settings(void *data) {
    Reload *reload = data;
    ServerOptions *options = &reload->options;
    VaultRules *rules = options_load(reload->invocation, options, &reload->problem)
                            ? load_to_check(options, reload->mode, &reload->problem)
                            : NULL;
    reload->succeeded = rules != NULL;
    reload->rules_digest = rules ? vault_rules_digest(rules) : 0;
    if (rules && options->password_in_force[0]) {
        reload->password = password_key_derive(options->password_in_force, &reload->server_key);
    }
    vault_rules_destroy(rules);
}

json_t *call_reload(Call *call) {
    json_t *refusal = call->server->invocation ? defer(call, AWAITS_RELOAD, CALL_DONE("Reloaded."),
                                                       CALL_FAILED("The old settings stay"))
                                               : CALL_FAILED(NOT_DEDICATED);
    /* One that is under way may have read the file before its latest change. */
    call->server->reloads_again |= !refusal;
    return refusal;
}

static void adopt(Server *server, const Reload *fresh) {
    ServerOptions *options = &server->options;
    bool was_private = server_is_private(server);
    ServerOptions wanted = fresh->options;
    overrides_lay_over(&server->overrides, &wanted);
    OptionChanges changes = options_reload(&server_options_table, options, &wanted);
    char overridden[OPTION_NAMES_SIZE] = "";
    for (size_t i = 0; i < OVERRIDE_COUNT; i++) {
        const StoredSetting *setting = &server->overrides.settings[i];
        if (setting->is_set &&
            strcmp(overrides_describe(&server->overrides, i, &fresh->options).value, setting->value) != 0) {
            options_add_name(overridden, setting->name);
        }
    }
    /* The options do not show a change inside the password's file, or the rules'. */
    bool has_new_password = strcmp(options->password_in_force, fresh->options.password_in_force) != 0;
    if (has_new_password && !strstr(changes.applied, "password")) {
        options_add_name(changes.applied, "password");
    }
    if (fresh->rules_digest != vault_rules_digest(server->worlds->common->vault_rules)) {
        options_add_name(changes.need_restart, "vault-rules");
    }
    options->advertised = fresh->options.advertised;
    memcpy(options->password_in_force, fresh->options.password_in_force, PASSWORD_SIZE);
    options->invitation_secret = fresh->options.invitation_secret;
    bool has_new_secret = invitation_follow_options(
        server, options->password_in_force[0] ? &fresh->password : NULL, has_new_password);
    if (has_new_secret) {
        invitation_show(server);
    }
    reach_follow_options(server);
    listener_set_connections_per_address(server->listener, (uint16_t)options->per_address);
    server_follow_limits(server);
    if (server->log) {
        log_configure(server->log, options->log_format == LOG_JSON,
                      options->log_events ? LEVEL_DETAIL : LEVEL_INFO);
    }
    if (!was_private) {
        server_note_privacy(server);
    }
    char message[sizeof changes + sizeof overridden + 192];
    snprintf(message, sizeof message, "Reloaded. Changed: %s.%s%s%s%s%s%s%s",
             changes.applied[0] ? changes.applied : "nothing",
             changes.need_restart[0] ? " Waiting for a restart: " : "", changes.need_restart,
             changes.need_restart[0] ? "." : "", has_new_secret ? " The invitation has a new secret." : "",
             overridden[0] ? " Held by `set`, until `unset`: " : "", overridden, overridden[0] ? "." : "");
    conclude(server, AWAITS_RELOAD, 0, NULL, message);
}

void admin_step(Server *server) {
    if (server->waiting_calls.count > 0 && store_health(server->store).is_stalled) {
        conclude(server, AWAITS_WRITE, 0, STORE_STALLED_TEXT, NULL);
        conclude(server, AWAITS_SECRET, 0, STORE_STALLED_TEXT, NULL);
        conclude(server, AWAITS_SCORES, 0, STORE_STALLED_TEXT, NULL);
    }
    conclude_invitation(server, false);
    const Reload *fresh = task_result(server->reload);
    if (fresh && !server->reloads_again && fresh->succeeded) {
        adopt(server, fresh);
    } else if (fresh && !server->reloads_again) {
        conclude(server, AWAITS_RELOAD, 0, fresh->problem.text, NULL);
    }
    if (fresh) {
        task_finish(&server->reload);
    }
    if (server->reloads_again && !server->reload) {
        Reload reload = {.invocation = server->invocation,
                         .server_key = server->key.public_key,
                         .mode = server->worlds->common->settings.mode};
        server->reload = task_start(read_settings, &reload, sizeof reload);
        server->reloads_again = false;
        server->counts.reloads++;
    }
}

void admin_take_answer(Server *server, const StoreAnswer *answer) {
    if (answer->kind == STORE_SCORES) {
        conclude_scores(server, answer);
        return;
    }
    conclude(server, answer->kind == STORE_SAVED ? AWAITS_WRITE : AWAITS_BACKUP, answer->ticket,
             answer->failed ? answer->problem.text : NULL, NULL);
}

void admin_finish(Server *server, const char *failure) {
    conclude(server, AWAITS_WRITE, 0, failure, NULL);
    conclude(server, AWAITS_STOP, 0, failure, NULL);
    conclude_invitation(server, true);
    conclude(server, AWAITS_SECRET, 0, "the server stopped first", NULL);
    conclude(server, AWAITS_SCORES, 0, "the server stopped first", NULL);
    conclude(server, AWAITS_BACKUP, 0, "the server stopped first", NULL);
    conclude(server, AWAITS_RELOAD, 0, "the server stopped first", NULL);
    for (Micros end = clock_now() + LAST_RELOAD_TIMEOUT;
         server->reload && !task_result(server->reload) && clock_now() < end;) {
        clock_sleep(MILLISECOND);
    }
    task_abandon(&server->reload);
}
