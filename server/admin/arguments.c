#include "server/admin/arguments.h"

#include "server/clients/admission.h"
#include "server/clients/player_name.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define DAY ((int64_t)24 * 3600)
#define LONGEST (DAY * 365 * 100)

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define GAPS " ,:;"

static const struct {
    const char *names[5];
    int64_t seconds;
} units[] = {{{"s", "sec", "secs", "second", "seconds"}, 1},  {{"m", "min", "mins", "minute", "minutes"}, 60},
             {{"h", "hr", "hrs", "hour", "hours"}, 3600},     {{"d", "day", "days"}, DAY},
             {{"w", "wk", "wks", "week", "weeks"}, 7 * DAY},  {{"mo", "month", "months"}, 30 * DAY},
             {{"y", "yr", "yrs", "year", "years"}, 365 * DAY}};

/* Of the letters that the text starts with; 0 if they are no unit. */
static int64_t unit_seconds(const char *text) {
    size_t length = strspn(text, LETTERS);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        for (size_t n = 0; n < COUNT_OF(units[i].names) && units[i].names[n]; n++) {
            if (strlen(units[i].names[n]) == length &&
                text_equal_any_case_n(text, units[i].names[n], length)) {
                return units[i].seconds;
            }
        }
    }
    return 0;
}

/* The next word, if one ends here; otherwise NULL. */
static const char *after_gap(const char *text) {
    return *text == '\0' || strchr(GAPS, *text) ? text + strspn(text, GAPS) : NULL;
}

const char *words_after(const char *text, const char *word) {
    return text_equal_any_case_n(text, word, strlen(word)) ? after_gap(text + strlen(word)) : NULL;
}

static const char *skip_word(const char *text, const char *word) {
    const char *after = words_after(text, word);
    return after ? after : text;
}

const char *duration_read(const char *text, int64_t *seconds) {
    static const char *const endless[] = {"forever", "for ever", "permanent", "permanently"};
    for (size_t i = 0; i < COUNT_OF(endless); i++) {
        if (words_after(text, endless[i])) {
            *seconds = FOR_EVER;
            return words_after(text, endless[i]);
        }
    }
    const char *rest = NULL;
    int64_t total = 0;
    for (const char *at = skip_word(text, "for"); strspn(at, DIGITS) > 0;) {
        int64_t count = strtoll(at, NULL, 10);
        at += strspn(at, DIGITS);
        at += *at == ' ';
        int64_t unit = unit_seconds(at);
        if (unit == 0) {
            break;
        }
        total = MIN(total + MIN(count, LONGEST / unit) * unit, LONGEST);
        at += strspn(at, LETTERS);
        if (after_gap(at)) {
            rest = after_gap(at);
            at = skip_word(rest, "and");
            *seconds = total;
        }
    }
    return rest && *seconds > 0 ? rest : NULL;
}

bool duration_is_suggested(const char *text) {
    const char *first = skip_word(text, "for");
    if (strspn(first + strspn(first, "+-."), DIGITS) > 0) {
        return true;
    }
    for (const char *at = text; *at; at += MAX(strspn(at, LETTERS), 1)) {
        bool follows_number = at > text && strchr(DIGITS, at[-1 - (at > text + 1 && at[-1] == ' ')]);
        if (unit_seconds(at) > 0 && (follows_number || strspn(at, LETTERS) > 2)) {
            return true;
        }
    }
    return false;
}

DurationText duration_text(int64_t seconds) {
    DurationText result = {"ever"};
    size_t used = 0;
    for (size_t i = 4; seconds != FOR_EVER && i-- > 0; seconds %= units[i].seconds) {
        if (seconds >= units[i].seconds) {
            used += (size_t)snprintf(result.text + used, sizeof result.text - used, "%" PRId64 "%s",
                                     seconds / units[i].seconds, units[i].names[0]);
        }
    }
    return result;
}

static bool parse_address(char *text, Address *address) {
    if (ip_range_parse(text, &(IpRange){0})) {
        *strchr(text, '/') = '\0';
    }
    char *port;
    const char *ip = address_split(text, &port);
    return ip && ip_parse(ip, &address->ip) &&
           (!port || (address_parse_port(port, &address->port) && address->port != 0));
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
    } else if (ip_range_parse(bare, &who.range) && !ip_range_is_one_group(who.range)) {
        who.kind = WHO_RANGE;
        text_copy(who.text, sizeof who.text, ip_range_text(who.range).text);
    } else if (parse_address(bare, &who.address)) {
        who.kind = WHO_ADDRESS;
        text_copy(who.text, sizeof who.text, ip_group_text(who.address.ip).text);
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

static QuotedName quoted_name_of(const Who *who) {
    return player_name_quoted(who->player ? who->player->hello.name : who->departure->visitor.name);
}

static void explain_no_match(const char *text, Problem *problem) {
    AddressText first;
    text_copy(first.text, MIN(strcspn(text, " /") + 1, sizeof first.text), text);
    if (text[strcspn(text, " /")] == '/' && ip_parse(first.text, &(Ip){0})) {
        problem_set(problem, "That is no range. Write one as 203.0.113.0/24 or 2001:db8::/48.");
    } else {
        problem_set(problem, NOBODY_MATCHES, text);
    }
}

const char *who_read(const Server *server, const char *text, WhoScope scope, Who *who, Problem *problem) {
    const char *rest = NULL;
    Departed departed = {0};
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
        Departed named = !longer.player && scope == WHO_MAY_HAVE_LEFT ? departures_named(server, longer.text)
                                                                      : (Departed){0};
        longer.departure = named.latest;
        if (!longer.player && !longer.departure) {
            continue;
        }
        if (rest && text[0] == '"') {
            break;
        }
        /* "Ada Lovelace" wins over "Ada" unless the rest could as well be a time or the start of a reason.
         * One who has left never wins, or a name could be left behind to draw off a ban. */
        const char *after_time = duration_read(next, &seconds);
        if (rest &&
            (longer.departure || duration_read(rest, &seconds) || *(after_time ? after_time : next))) {
            problem_set(problem, "That could mean %s or %s. Put the name in double quotes.",
                        quoted_name_of(who).text, quoted_name_of(&longer).text);
            return NULL;
        }
        *who = longer;
        departed = named;
        rest = next;
    }
    if (!rest) {
        explain_no_match(text, problem);
    } else if (departed.keys > 1) {
        problem_set(problem, "%zu players named %s have left. Give one's key: %s. `departed` lists them.",
                    departed.keys, quoted_name_of(who).text, departed.choices);
        return NULL;
    }
    return rest;
}

bool who_includes(const Who *who, const RemoteClient *client) {
    switch (who->kind) {
    case WHO_KEY:
        return strcmp(public_key_fingerprint(&client->key).text, who->text) == 0;
    case WHO_ADDRESS:
        return who->address.port ? address_equal(client->origin.address, who->address)
                                 : ip_same_group(client->origin.address.ip, who->address.ip);
    case WHO_RANGE:
        return ip_range_holds(who->range, client->origin.address.ip);
    default:
        return client == who->player;
    }
}
