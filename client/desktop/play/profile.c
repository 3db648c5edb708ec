#include "client/desktop/play/profile.h"

#include "common/base/calendar.h"
#include "common/base/util.h"
#include "common/crypto/stored_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RECENT_FILE "recent-servers"
#define RECENT_KIND "gloam-recent-servers"
#define RECENT_VERSION 1
#define RECENT_FILE_LIMIT 8192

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

bool profile_note_server(const Profile *profile, const Destination *destination, Problem *problem) {
    Path path = path_join(profile->folder.text, RECENT_FILE);
    RecentServers recent;
    if (!read_recent(path.text, &recent, problem)) {
        return false;
    }
    DestinationText latest = destination_text(destination);
    char text[RECENT_FILE_LIMIT];
    size_t size = (size_t)snprintf(text, sizeof text, RECENT_KIND " %d\n%s\n", RECENT_VERSION, latest.text);
    for (size_t i = 0; i < recent.count; i++) {
        DestinationText older = destination_text(&recent.servers[i]);
        if (strcmp(older.text, latest.text) != 0) {
            size += (size_t)snprintf(text + size, sizeof text - size, "%s\n", older.text);
        }
    }
    return file_replace(path.text, text, size, problem);
}

Path profile_dated_path(const Profile *profile, const char *folder, const char *ending) {
    Path dated = path_join(path_join(profile->folder.text, folder).text,
                           calendar_local(clock_unix_seconds(), "%Y-%m-%d-%H%M%S").text);
    return path_unused(path_with_suffix(dated.text, ending).text);
}
