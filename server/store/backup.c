#include "server/store/backup.h"

#include "common/base/util.h"
#include "common/net/server_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define PAGES_PER_STEP 256
#define BYTES_PER_COPY ((size_t)1 << 20)

struct Backup {
    Path from, to, draft;
    Database *copy;
    sqlite3_backup *progress;
    bool is_complete;
};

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

static bool make_draft(Backup *backup, Problem *problem) {
    const char *to = backup->to.text;
    if (file_exists(to)) {
        return problem_set(problem, "cannot back up to %s: it exists already; name a new folder", to);
    }
    Path parent = path_folder_of(to);
    backup->draft = path_join(parent.text, ".gloam-backup-XXXXXX");
    return folder_create(parent.text, problem) &&
           (mkdtemp(backup->draft.text) ||
            problem_set(problem, "cannot back up to %s: %s", to, strerror(errno)));
}

Backup *backup_start(Database *database, const char *from, const char *to, Problem *problem) {
    Backup *backup = allocate(1, sizeof *backup);
    backup->from = path_of(from);
    backup->to = path_of(to);
    if (!make_draft(backup, problem)) {
        free(backup);
        return NULL;
    }
    Path path = path_join(backup->draft.text, DATABASE_FILE);
    backup->copy = database_connect(path.text, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    chmod(path.text, 0600);
    database_script(backup->copy, "PRAGMA cache_size = -64");
    if (!backup->copy->failed) {
        backup->progress = sqlite3_backup_init(backup->copy->handle, "main", database->handle, "main");
        database_check(backup->copy, sqlite3_errcode(backup->copy->handle));
    }
    return backup;
}

bool backup_continue(Backup *backup) {
    if (!backup->copy->failed) {
        int result = sqlite3_backup_step(backup->progress, PAGES_PER_STEP);
        database_check(backup->copy, result);
        backup->is_complete = result == SQLITE_DONE;
    }
    return !backup->copy->failed && !backup->is_complete;
}

static bool copy_file(const Path *from, const Path *to, Problem *problem) {
    int in = open(from->text, O_RDONLY | O_CLOEXEC);
    int out = in < 0 ? -1 : open(to->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    ssize_t sent = out < 0 ? -1 : 1;
    while (sent > 0) {
        sent = sendfile(out, in, NULL, BYTES_PER_COPY);
    }
    bool copied = (sent == 0 && fsync(out) == 0) ||
                  problem_set(problem, "cannot copy %s: %s", from->text, strerror(errno));
    if (in >= 0) {
        close(in);
    }
    if (out >= 0) {
        close(out);
    }
    return copied;
}

static bool belongs_in_backup(const char *name, const Path *path) {
    struct stat status;
    return name[0] != '.' && strncmp(name, DATABASE_FILE, strlen(DATABASE_FILE)) != 0 &&
           strcmp(name, LOCK_FILE) != 0 && strcmp(name, CONTACT_FILE) != 0 &&
           stat(path->text, &status) == 0 && S_ISREG(status.st_mode);
}

static bool copy_other_files(const Backup *backup, Problem *problem) {
    DIR *folder = opendir(backup->from.text);
    if (!folder) {
        return problem_set(problem, "cannot read %s: %s", backup->from.text, strerror(errno));
    }
    bool copied = true;
    for (const struct dirent *entry; copied && (entry = readdir(folder));) {
        Path from = path_join(backup->from.text, entry->d_name);
        Path to = path_join(backup->draft.text, entry->d_name);
        copied = !belongs_in_backup(entry->d_name, &from) || copy_file(&from, &to, problem);
    }
    closedir(folder);
    return copied;
}

static bool publish(const Backup *backup, Problem *problem) {
    return (folder_sync(backup->draft.text) && rename(backup->draft.text, backup->to.text) == 0 &&
            folder_sync(path_folder_of(backup->to.text).text)) ||
           problem_set(problem, "cannot back up to %s: %s", backup->to.text, strerror(errno));
}

bool backup_finish(Backup *backup, Problem *problem) {
    sqlite3_backup_finish(backup->progress);
    bool done =
        database_settle(backup->copy, problem) &&
        (backup->is_complete || problem_set(problem, "the server stopped before the backup was done"));
    database_close(backup->copy);
    done = done && copy_other_files(backup, problem) && publish(backup, problem);
    if (!done) {
        remove_draft(&backup->draft);
    }
    free(backup);
    return done;
}
