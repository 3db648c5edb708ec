#include "server/admin/reload.h"

#include "common/os/thread.h"

#include <sodium.h>
#include <stdatomic.h>
#include <stdlib.h>

struct Reload {
    const Invocation *invocation;
    PublicKey server;
    pthread_t thread;
    atomic_bool is_done;
    Reloaded result;
};

static void *load(void *argument) {
    Reload *reload = argument;
    Reloaded *result = &reload->result;
    result->failed = !options_load(reload->invocation, &result->options, &result->problem) ||
                     !settings_check(&result->options, &result->settings, &result->problem);
    if (!result->failed && result->settings.password[0]) {
        result->password = password_key_derive(result->settings.password, &reload->server);
    }
    reload->is_done = true;
    return NULL;
}

Reload *reload_start(const Invocation *invocation, const PublicKey *server) {
    Reload *reload = allocate(1, sizeof *reload);
    reload->invocation = invocation;
    reload->server = *server;
    reload->thread = thread_start(load, reload);
    return reload;
}

const Reloaded *reload_result(const Reload *reload) {
    return reload->is_done ? &reload->result : NULL;
}

void reload_note_rules(const Reloaded *fresh, const VaultRules *in_force, OptionChanges *changes) {
    if (fresh->settings.rules_digest != vault_rules_digest(in_force)) {
        options_add_name(changes->need_restart, "vault-rules");
    }
}

void reload_destroy(Reload *reload) {
    if (reload) {
        pthread_join(reload->thread, NULL);
        sodium_memzero(reload, sizeof *reload);
        free(reload);
    }
}
