#include "common/net/server_folder.h"

#include <stdlib.h>

Path server_folder_follow(const char *folder) {
    Path target;
    bool leads_on = !file_is_locked(path_join(folder, LOCK_FILE).text) &&
                    realpath(path_join(folder, SIGNPOST_FILE).text, target.text);
    return leads_on ? target : path_of(folder);
}
