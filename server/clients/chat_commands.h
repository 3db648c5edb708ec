/* The commands that every player has in chat. */
#pragma once

#include "server/clients/clients.h"

typedef enum ChatOutcome { CHAT_COMMAND_UNKNOWN, CHAT_COMMAND_DONE, CHAT_COMMAND_REFUSED } ChatOutcome;

/* Takes the line without its slash. For staff, the commands that they share a name with come first. */
ChatOutcome chat_commands_run(Server *server, RemoteClient *client, const char *line, bool is_staff,
                              Problem *refusal);
