#include "client/desktop/play/profile.h"

#include "common/base/util.h"
#include "common/crypto/stored_text.h"
#include "common/os/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define RECENT_FILE "recent-servers"
#define RECENT_KIND "gloam-recent-servers"
#define RECENT_VERSION 1
#define RECENT_FILE_LIMIT 8192

bool profile_open(Profile *profile, Path folder, Problem *problem) {
    *profile = (Profile){.folder = folder, .lock = -1};
    if (!folder_create(folder.text, problem)) {
        return false;
    }
    int lock = -1;
    LockResult result = file_lock(path_join(folder.text, "player.lock").text, &lock, problem);
    if (result == LOCK_BUSY) {
        profile->is_guest = true;
        profile->key = key_pair_generate();
        return true;
    }
    profile->lock = result == LOCK_TAKEN ? lock : -1;
    return result == LOCK_TAKEN &&
           key_pair_load(path_join(folder.text, "player.key").text, &profile->key, problem);
}

void profile_close(Profile *profile) {
    if (profile->lock >= 0) {
        file_unlock(profile->lock);
    }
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
    time_t now = (time_t)clock_unix_seconds();
    struct tm local = {0};
    char date[32];
    localtime_r(&now, &local);
    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S", &local);
    for (int repeat = 0;; repeat++) {
        char name[128];
        /* A precision of 0 prints nothing for the first. */
        snprintf(name, sizeof name, "%s/%s%s%.0d%s", folder, date, repeat ? "-" : "", repeat, ending);
        Path path = path_join(profile->folder.text, name);
        if (!file_exists(path.text) || repeat == 1000) {
            return path;
        }
    }
}
