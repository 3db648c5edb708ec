/* The player's own games. Each is a server's data folder, under SAVES_FOLDER. */
#pragma once

#include "client/desktop/play/profile.h"
#include "client/desktop/play/records.h"
#include "server/server.h"

/* The list holds those played last. Any others stay on disk, and their scores count. */
#define SAVES_LISTED 100

typedef struct Save {
    char folder_name[256];
    SaveSummary summary;
    Problem damage; /* Empty unless it could not be read. */
} Save;

typedef struct SaveList {
    Profile profile;
    size_t count;
    Save saves[SAVES_LISTED]; /* Latest first. */
    Records records;
} SaveList;

/* Fills a SaveList whose profile is set. It waits for the disk, so it has the form of a task. */
void saves_read(void *save_list);

Path save_folder(const Profile *profile, const Save *save);

/* Removes the game's folder for good, unless a server is using it. Links are not followed. */
bool save_delete(const Profile *profile, const Save *save, Problem *problem);
