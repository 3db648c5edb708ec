/* The player's data folder, and the key in it that says who they are. */
#pragma once

#include "common/net/destination.h"
#include "common/os/file.h"

#define RECENT_SERVERS_MAX 6

#define SAVES_FOLDER "saves"
#define RECORDINGS_FOLDER "recordings"
#define RECORDING_ENDING ".rec"

typedef struct Profile {
    Path folder;
    KeyPair key;
    bool is_guest;   /* Another window has the folder, so the key is a new one that will not be kept. */
    Descriptor lock; /* For the owner to close, or NO_DESCRIPTOR. */
} Profile;

typedef struct RecentServers {
    size_t count;
    Destination servers[RECENT_SERVERS_MAX]; /* Latest first. */
} RecentServers;

bool profile_open(Profile *profile, Path folder, Problem *problem);

Path profile_pins_file(const Profile *profile);

/* A file that cannot be read counts as empty, and is then left as it is. */
RecentServers profile_recent_servers(const Profile *profile);
bool profile_note_server(const Profile *profile, const Destination *destination, Problem *problem);

/* A free name in one of the profile's folders, made of the date and time. */
Path profile_dated_path(const Profile *profile, const char *folder, const char *ending);
