#include "server/admin/who.h"

#include "server/admin/duration.h"
#include "server/clients/admission.h"
#include "server/clients/player_name.h"

#include <string.h>

static bool parse_address(char *text, Address *address) {
    const char *ip = text_split(&text, ':');
    long port = text && strspn(text, "0123456789") == strlen(text) ? strtol(text, NULL, 10) : 0;
    address->port = (uint16_t)port;
    return ip_parse(ip, &address->ip) && (!text || (port >= 1 && port <= UINT16_MAX));
}

static void remove_escapes(char *text) {
    char *to = text;
    for (; *text; text++) {
        text += text[0] == '\\' && text[1];
        *to++ = *text;
    }
    *to = '\0';
}

Who who_parse(const Server *server, const char *text) {
    Who who = {.kind = WHO_NAME};
    /* The log's punctuation may have been copied along. */
    char bare[COMMAND_SIZE];
    text_copy(bare, sizeof bare, text + (text[0] == '('));
    size_t length = strlen(bare);
    bare[length - (length > 0 && strchr(",)", bare[length - 1]))] = '\0';
    length = strlen(text);
    Fingerprint key;
    if (fingerprint_parse(bare, &key)) {
        who.kind = WHO_KEY;
        text_copy(who.text, sizeof who.text, key.text);
    } else if (parse_address(bare, &who.address)) {
        who.kind = WHO_ADDRESS;
        text_copy(who.text, sizeof who.text, ip_text(who.address.ip).text);
    } else if (length > 2 && text[0] == '"' && text[length - 1] == '"') {
        text_copy(bare, length - 1, text + 1);
        text_copy(who.text, sizeof who.text, bare);
        remove_escapes(who.text);
        who.player = admission_find(server, who.text);
        who.player = who.player ? who.player : admission_find(server, bare);
    } else {
        text_copy(who.text, sizeof who.text, text);
        who.player = admission_find(server, text);
    }
    return who;
}

bool who_is_absent(const char *text, Problem *problem) {
    return problem_set(
        problem,
        "Nobody here matches \"%.200s\". `players` lists them, and the log has the keys of those who left.",
        text);
}

const char *who_read(const Server *server, const char *text, Who *who, Problem *problem) {
    const char *rest = NULL;
    int64_t seconds;
    for (const char *next = text; *next;) {
        next += strcspn(next, " ");
        char words[COMMAND_SIZE];
        text_copy(words, MIN((size_t)(next - text) + 1, sizeof words), text);
        next += strspn(next, " ");
        Who longer = who_parse(server, words);
        if (longer.kind != WHO_NAME && !rest) {
            *who = longer;
            return next;
        }
        if (!longer.player) {
            continue;
        }
        if (rest && text[0] == '"') {
            return rest;
        }
        /* "Ada Lovelace" wins over "Ada" unless the rest could as well be a time or the start of a reason. */
        const char *after_time = duration_read(next, &seconds);
        if (rest && (duration_read(rest, &seconds) || *(after_time ? after_time : next))) {
            problem_set(problem, "That could mean %s or %s. Put the name in double quotes.",
                        player_name_quoted(who->player->hello.name).text,
                        player_name_quoted(longer.player->hello.name).text);
            return NULL;
        }
        *who = longer;
        rest = next;
    }
    if (!rest) {
        who_is_absent(text, problem);
    }
    return rest;
}

bool who_includes(const Who *who, const RemoteClient *client) {
    switch (who->kind) {
    case WHO_KEY:
        return strcmp(public_key_fingerprint(&client->key).text, who->text) == 0;
    case WHO_ADDRESS:
        return ip_equal(client->address.ip, who->address.ip) &&
               (who->address.port == 0 || client->address.port == who->address.port);
    default:
        return client == who->player;
    }
}
