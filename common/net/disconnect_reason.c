#include "common/net/disconnect_reason.h"

#include <assert.h>

static const struct {
    const char *name, *explanation;
} disconnects[DISCONNECT_COUNT] = {
    [DISCONNECT_NONE] = {"none", "The connection is open."},
    [DISCONNECT_LEFT] = {"left", "You left the game."},
    [DISCONNECT_SILENCE] = {"silence", "The connection was lost. Check your network, then join again."},
    [DISCONNECT_NO_ANSWER] = {"no_answer", "The server did not answer. Check the address, that the server is "
                                           "running, and that its UDP port is open and forwarded to it."},
    [DISCONNECT_OTHER_VERSION] = {"other_version", "The server speaks another protocol version. You and the "
                                                   "host need the same release of Gloam."},
    [DISCONNECT_SERVER_KEY_CHANGED] =
        {"server_key_changed", "The server's key has changed, so this may be an impostor. Ask the host "
                               "for a new invitation."},
    [DISCONNECT_FULL] = {"full", "The server is full. Try again when someone has left."},
    [DISCONNECT_PRIVATE] = {"private", "The server is private: it admits only its own network. The host can "
                                       "open it by setting a password, or with --public."},
    [DISCONNECT_PASSWORD_NEEDED] = {"password_needed", "The server needs a password. Ask the host for it."},
    [DISCONNECT_WRONG_PASSWORD] = {"wrong_password", "Wrong password. Check it with the host."},
    [DISCONNECT_TOO_MANY_ATTEMPTS] = {"too_many_attempts", "Too many wrong passwords came from your address. "
                                                           "Wait a minute, then try again."},
    [DISCONNECT_TOO_MANY_FROM_ADDRESS] = {"too_many_from_address",
                                          "Too many players are connected from your address. Ask the host to "
                                          "raise the limit."},
    [DISCONNECT_BANNED] = {"banned", "You are banned from this server. Only its admins can lift the ban."},
    [DISCONNECT_KICKED] = {"kicked", "An admin removed you from the server."},
    [DISCONNECT_REPLACED] = {"replaced", "You joined from somewhere else, so this connection was closed."},
    [DISCONNECT_NOT_ADMIN] = {"not_admin",
                              "Your key is not an admin's on this server. Ask an admin to grant it."},
    [DISCONNECT_SERVER_STOPPING] = {"server_stopping", "The server is stopping. Join again when it is back."},
    [DISCONNECT_BAD_MESSAGE] = {"bad_message", "A message broke the protocol. Join again; if this repeats, "
                                               "check that you and the host have the same release."},
    [DISCONNECT_TOO_SLOW] = {"too_slow", "Your connection could not keep up with the server. Stop other "
                                         "downloads, then join again."},
    [DISCONNECT_FLOODING] = {"flooding", "Your client sent messages far faster than the game needs."},
    [DISCONNECT_STORAGE_TROUBLE] = {"storage_trouble",
                                    "The server could not read your hero. Ask the host to look at its log."},
};

const char *disconnect_reason_name(DisconnectReason disconnect_reason) {
    assert(disconnect_reason < DISCONNECT_COUNT);
    return disconnects[disconnect_reason].name;
}

const char *disconnect_reason_explanation(DisconnectReason disconnect_reason) {
    assert(disconnect_reason < DISCONNECT_COUNT);
    return disconnects[disconnect_reason].explanation;
}
