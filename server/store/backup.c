#include "server/store/backup.h"

#include "common/base/util.h"
#include "common/net/server_folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PAGES_PER_STEP 256

static void remove_draft(const Path *draft) {
    DIR *folder = opendir(draft->text);
    if (folder) {
        for (const struct dirent *entry; (entry = readdir(folder));) {
            unlinkat(dirfd(folder), entry->d_name, 0);
        }
        closedir(folder);
    }
    rmdir(draft->text);
}

bool backup_start(Backup *backup, Problem *problem) {
    const char *to = backup->to.text;
    if (access(to, F_OK) == 0) {
        return problem_set(problem, "cannot back up to %s: it exists already; name a new folder", to);
    }
    Path parent = path_folder_of(to);
    backup->draft = path_join(parent.text, ".gloam-backup-XXXXXX");
    return folder_create(parent.text, problem) &&
           (mkdtemp(backup->draft.text) ||
            problem_set(problem, "cannot back up to %s: %s", to, strerror(errno)));
}

static bool goes_on(Backup *backup) {
    backup->progress_at = clock_now();
    return !backup->is_cancelled;
}

bool backup_write_database(Backup *backup, Database *source, Batch *pending, Problem *problem) {
    Path path = path_join(backup->draft.text, DATABASE_FILE);
    Database *copy = database_connect(path.text, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    chmod(path.text, 0600);
    database_script(copy, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = -64");
    sqlite3_backup *progress =
        copy->failed ? NULL : sqlite3_backup_init(copy->handle, "main", source->handle, "main");
    int result = progress ? SQLITE_OK : SQLITE_IOERR;
    while (result == SQLITE_OK) {
        result = goes_on(backup) ? sqlite3_backup_step(progress, PAGES_PER_STEP) : SQLITE_INTERRUPT;
    }
    sqlite3_backup_finish(progress);
    database_check(copy, result);
    /* Leaving WAL mode marks it as a copy, for repair_leftover_wal. */
    database_script(copy, "PRAGMA user_version; PRAGMA journal_mode = DELETE; BEGIN");
    batch_write(pending, copy, true);
    bool written = database_settle(copy, problem);
    database_close(copy);
    return written;
}

static bool belongs_in_backup(const char *name, const Path *path) {
    return name[0] != '.' && strncmp(name, DATABASE_FILE, strlen(DATABASE_FILE)) != 0 &&
           strcmp(name, LOCK_FILE) != 0 && strcmp(name, CONTACT_FILE) != 0 && file_is_regular(path->text);
}

static bool copy_other_files(Backup *backup, Problem *problem) {
    DIR *folder = opendir(backup->from.text);
    if (!folder) {
        return errno == ENOENT ||
               problem_set(problem, "cannot read %s: %s", backup->from.text, strerror(errno));
    }
    bool copied = true;
    for (const struct dirent *entry; copied && goes_on(backup) && (entry = readdir(folder));) {
        Path from = path_join(backup->from.text, entry->d_name);
        Path to = path_join(backup->draft.text, entry->d_name);
        if (belongs_in_backup(entry->d_name, &from) && !file_copy(from.text, to.text, problem)) {
            remove(to.text);
            copied = !backup->needs_all_files;
        }
    }
    closedir(folder);
    return copied;
}

static bool add_files(Backup *backup, Problem *problem) {
    bool copied = copy_other_files(backup, problem) &&
                  (!backup->add_extras || backup->add_extras(backup->draft.text, backup->context, problem));
    return copied || !backup->needs_all_files;
}

static bool publish(const Backup *backup, Problem *problem) {
    return (folder_sync(backup->draft.text) && rename(backup->draft.text, backup->to.text) == 0 &&
            folder_sync(path_folder_of(backup->to.text).text)) ||
           problem_set(problem, "cannot back up to %s: %s", backup->to.text, strerror(errno));
}

bool backup_finish(Backup *backup, bool has_database, Problem *problem) {
    bool done = has_database && add_files(backup, problem) && goes_on(backup) && publish(backup, problem);
    if (!done) {
        remove_draft(&backup->draft);
    }
    return done;
}
