#include "client/kit/setup.h"

#include "client/admin/credentials.h"

#include <ctype.h>

bool setup_local_options(Setup *setup, const OptionList *settings, Problem *problem) {
    ServerOptions *options = &setup->server_options;
    *options = server_default_options();
    options->staging = true;
    options->seed = setup->seed;
    options->seed_given = true;
    for (size_t i = 0; i < settings->count; i++) {
        if (!server_options_set(options, settings->items[i], problem)) {
            return false;
        }
    }
    /* Never the usual data folder, which may hold somebody's real game. */
    options->temporary |= !options->data_dir[0];
    return true;
}

bool setup_is_repeatable(const Setup *setup) {
    return setup->is_local && setup->server_options.temporary;
}

Sim *setup_open(const Setup *setup, const char *recording, Problem *problem) {
    Sim *sim =
        setup->is_local ? sim_create_local(setup->seed) : sim_create_remote(&setup->target, setup->seed);
    sim->signals = setup->signals;
    if (!setup->is_local) {
        return sim;
    }
    sim->target.password = setup->target.password;
    sim->options = setup->server_options;
    sim->memory = setup_is_repeatable(setup) ? server_memory_create() : NULL;
    sim->minds_disk = !sim->memory;
    if (recording) {
        text_copy(sim->options.record, sizeof sim->options.record, recording);
    }
    if (!sim_server_start(sim, problem)) {
        sim_destroy(sim);
        return NULL;
    }
    return sim;
}

/* Any name becomes one plain file name, and its case does not matter. */
static Path key_path(const char *folder, const char *name) {
    char file[3 * NAME_SIZE];
    size_t length = 0;
    for (const unsigned char *letter = (const unsigned char *)name; *letter; letter++) {
        if (isalnum(*letter) || *letter == '-' || *letter == '_') {
            file[length++] = (char)tolower(*letter);
        } else {
            length += (size_t)snprintf(file + length, sizeof file - length, "%%%02X", *letter);
        }
    }
    file[length] = '\0';
    return path_with_suffix(path_join(folder, file).text, ".key");
}

bool setup_player_key(const Setup *setup, Sim *sim, const char *name, KeyPair *key, Problem *problem) {
    if (setup->key_folder[0]) {
        return folder_create(setup->key_folder, problem) &&
               key_pair_load(key_path(setup->key_folder, name).text, key, problem);
    }
    /* A local server that keeps a data folder would know a key that follows from the seed. */
    *key = setup_is_repeatable(setup) ? sim_new_key(sim) : key_pair_generate();
    return true;
}

bool setup_admin_key(const Setup *setup, const Sim *sim, KeyPair *key, Problem *problem) {
    if (setup->is_local) {
        *key = sim->owner;
        return true;
    }
    Credentials credentials;
    const Destination *server = &setup->target.destination;
    DestinationText address =
        server->server.text[0] ? destination_invitation(server) : destination_text(server);
    if (!credentials_find(address.text, setup->admin_folder, &credentials, problem)) {
        return false;
    }
    *key = credentials.key;
    return true;
}
