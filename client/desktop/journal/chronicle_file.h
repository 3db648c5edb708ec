/* A chronicle on disk, so that a run that is left and taken up again has its whole story. */
#pragma once

#include "client/desktop/journal/chronicle.h"
#include "client/desktop/play/profile.h"

#define CHRONICLE_FILE "chronicle.json"

/* See journal_file_load. `chronicle` must be empty. */
bool chronicle_load(Chronicle *chronicle, const Profile *profile, const char *path, Problem *warning);
void chronicle_save(const Chronicle *chronicle, const char *path, Problem *warning);
