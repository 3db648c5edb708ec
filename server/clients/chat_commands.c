#include "server/clients/chat_commands.h"

#include "server/clients/broadcast.h"
#include "server/clients/ignoring.h"

#include <string.h>

typedef bool ChatHandler(Server *server, RemoteClient *client, const char *name, Problem *refusal);

static bool list_ignored(Server *server, RemoteClient *client, const char *name, Problem *refusal) {
    (void)name;
    (void)refusal;
    ignoring_tell_list(server, client);
    return true;
}

static bool show_motd(Server *server, RemoteClient *client, const char *name, Problem *refusal) {
    (void)name;
    if (!server->options.motd[0]) {
        return problem_set(refusal, "This server has no message of the day.");
    }
    broadcast_tell(server, client, server->options.motd);
    return true;
}

static const struct {
    const char *word;
    ChatHandler *handler;
    bool takes_name, yields_to_staff;
} commands[] = {{"ignore", ignoring_begin_named, true, false}, {"unignore", ignoring_end_named, true, false},
                {"mute", ignoring_begin_named, true, true},    {"unmute", ignoring_end_named, true, true},
                {"ignored", list_ignored, false, false},       {"motd", show_motd, false, false}};

ChatOutcome chat_commands_run(Server *server, RemoteClient *client, const char *line, bool is_staff,
                              Problem *refusal) {
    char words[CHAT_SIZE];
    text_copy(words, sizeof words, line);
    char *rest = words;
    const char *word = text_split(&rest, ' ');
    char *name = rest ? text_trim(rest) : strchr(words, '\0');
    size_t length = strlen(name);
    if (length > 2 && name[0] == '"' && name[length - 1] == '"') {
        name[length - 1] = '\0';
        name++;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!text_equal_any_case(word, commands[i].word) || (is_staff && commands[i].yields_to_staff)) {
            continue;
        }
        bool is_done = commands[i].takes_name != (name[0] != '\0')
                           ? problem_set(refusal, "Write it as: /%s%s", commands[i].word,
                                         commands[i].takes_name ? " NAME" : "")
                       : strlen(name) >= NAME_SIZE ? problem_set(refusal, "No name is that long.")
                                                   : commands[i].handler(server, client, name, refusal);
        return is_done ? CHAT_COMMAND_DONE : CHAT_COMMAND_REFUSED;
    }
    return CHAT_COMMAND_UNKNOWN;
}
