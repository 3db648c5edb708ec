#include "client/desktop/play/profile.h"

#include "common/base/calendar.h"
#include "common/base/util.h"
#include "common/crypto/stored_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RECENT_FILE "recent-servers"
#define RECENT_KIND "gloam-recent-servers"
#define RECENT_VERSION 2
#define RECENT_FILE_LIMIT 16384

bool profile_open(Profile *profile, Path folder, Problem *problem) {
    *profile = (Profile){.folder = folder, .lock = NO_DESCRIPTOR};
    if (!folder_create(folder.text, problem)) {
        return false;
    }
    LockResult result = file_lock(path_join(folder.text, "player.lock").text, &profile->lock, problem);
    if (result == LOCK_BUSY) {
        profile->is_guest = true;
        profile->key = key_pair_generate();
        return true;
    }

    return result == LOCK_TAKEN &&
           key_pair_load(path_join(folder.text, "player.key").text, &profile->key, problem);
}

Path profile_pins_file(const Profile *profile) {
    return path_join(profile->folder.text, "known-servers");
}

static bool read_recent(const char *path, RecentServers *recent, Problem *problem) {
    *recent = (RecentServers){0};
    if (!file_exists(path)) {
        return true;
    }
    char *text = stored_text_read(path, RECENT_KIND, RECENT_VERSION, RECENT_FILE_LIMIT, problem);
    if (!text) {
        return false;
    }
    char *rest = NULL;
    for (char *word = strtok_r(text, BLANKS, &rest); word && recent->count < RECENT_SERVERS_MAX;
         word = strtok_r(NULL, BLANKS, &rest)) {
        recent->count += destination_parse(word, &recent->servers[recent->count], problem);
    }
    free(text);
    return true;
}

RecentServers profile_recent_servers(const Profile *profile) {
    RecentServers recent;
    Problem unused;
    read_recent(path_join(profile->folder.text, RECENT_FILE).text, &recent, &unused);
    return recent;
}

/* Two hosts may have the same address, each on their own LAN. */
static bool is_same_server(const Destination *latest, const Destination *older) {
    return older->server.text[0] ? fingerprint_equal(&latest->server, &older->server)
                                 : way_equal(&latest->ways[0], &older->ways[0]);
}

/* An invitation is kept whole, since its address alone would not get the player in again. */
static DestinationText recent_line(const Destination *server) {
    bool is_plain = server->way_count == 1 && !server->secret.text[0] && !server->ways[0].kind[0];
    return is_plain ? destination_text(server) : destination_secret_invitation(server);
}

bool profile_note_server(const Profile *profile, const Destination *destination, Problem *problem) {
    Path path = path_join(profile->folder.text, RECENT_FILE);
    RecentServers recent;
    if (!read_recent(path.text, &recent, problem)) {
        return false;
    }
    const Destination *latest = destination;
    for (size_t i = 0; i < recent.count && !latest->secret.text[0]; i++) {
        const Destination *older = &recent.servers[i];
        latest = older->secret.text[0] && is_same_server(destination, older) ? older : latest;
    }
    char text[RECENT_FILE_LIMIT];
    size_t size = (size_t)snprintf(text, sizeof text, RECENT_KIND " %d\n%s\n", RECENT_VERSION,
                                   recent_line(latest).text);
    for (size_t i = 0; i < recent.count; i++) {
        if (!is_same_server(destination, &recent.servers[i])) {
            size += (size_t)snprintf(text + size, sizeof text - size, "%s\n",
                                     recent_line(&recent.servers[i]).text);
        }
    }
    return file_replace(path.text, text, size, problem);
}

Path profile_dated_path(const Profile *profile, const char *folder, const char *ending) {
    Path dated = path_join(path_join(profile->folder.text, folder).text,
                           calendar_local(clock_unix_seconds(), "%Y-%m-%d-%H%M%S").text);
    return path_unused(path_with_suffix(dated.text, ending).text);
}
