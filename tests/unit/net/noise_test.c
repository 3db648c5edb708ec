#include "common/net/transport.h"
#include "tests/support/test.h"

#include <sodium.h>

#define NAMED_KEY(name) key_pair_from_secret((const uint8_t[KEY_SIZE]){name})

static void assert_hex(const uint8_t *bytes, size_t size, const char *expected) {
    char hex[256];
    assert_string_equal(sodium_bin2hex(hex, sizeof hex, bytes, size), expected);
}

static void pass(Noise *writer, Noise *reader, const char *payload, size_t size, size_t overhead,
                 const char *expected) {
    uint8_t message[128];
    uint8_t heard[8];
    assert_true(noise_write(writer, (const uint8_t *)payload, size, message));
    assert_hex(message, overhead + size, expected);
    assert_true(noise_read(reader, message, heard, size));
    assert_memory_equal(heard, payload, size);
}

/* The expected bytes were made from the same keys by dissononce, an independent implementation in Python. */
TEST(the_transcript_matches_another_implementation) {
    static const uint8_t prologue[] = {'g', 'l', 'o', 'a', 'm', 0, 1};
    KeyPair client_key = NAMED_KEY("the client");
    KeyPair server_key = NAMED_KEY("the server");
    Noise client =
        noise_start(NOISE_INITIATOR, &client_key, NAMED_KEY("client, this once"), prologue, sizeof prologue);
    Noise server =
        noise_start(NOISE_RESPONDER, &server_key, NAMED_KEY("server, this once"), prologue, sizeof prologue);
    pass(&client, &server, "", 0, NOISE_FIRST_SIZE,
         "91da6449b3ae3c5218f4346936ffb16ea2064bb3864aa6f5e8216463e8fa714d");
    pass(&server, &client, "\1", 1, NOISE_SECOND_SIZE,
         "24abaa1a0c7d1005c7221c6dcaf8f4ffcc93739ac1689bddead15e17b095394b991d1effd5a572201301d7b9c9abc714"
         "e062603a5c85b3c7bc2b5d8309ba898d16486a54f9405f89efbe5d366fd6e25d83dd06c3b5ba63198466178922251620"
         "4d");
    pass(&client, &server, "proof", 5, NOISE_THIRD_SIZE,
         "3a7153d603b5a05a8de5b8d6d1533967b252184ca9c4b3af7ac585a218ebcaddec40c74ca5a84f28eddde2a334f4b196"
         "53a85befb6a09d03cb3352ada53d307eb97c27cff8");
    assert_true(public_key_equal(&server.remote_identity, &client_key.public_key));
    assert_string_equal(public_key_fingerprint(&client.remote_identity).text, "85hmsbha580pp06zpx8jy0fg04");

    Session up = {0};
    Session down = {0};
    noise_split(&client, &up.sending_key, &up.receiving_key);
    noise_split(&server, &down.sending_key, &down.receiving_key);
    uint8_t packet[PACKET_LIMIT];
    assert_hex(packet, session_seal(&up, CHANNEL_RELIABLE, (const uint8_t *)"up", 2, packet),
               "8a21566acd51bae074006e7e4f2967479ec4");
    assert_hex(packet, session_seal(&down, CHANNEL_RELIABLE, (const uint8_t *)"down", 4, packet),
               "0ee1152b3e8f8b479a5de4f8ff0b3548533c312c");
    assert_hex(packet, session_seal(&up, CHANNEL_FAST, (const uint8_t *)"fast", 4, packet),
               "0000d45c703fe06575f0c2015b0d68853a689aed00a3");
    assert_int_equal(session_seal_reason(&down, DISCONNECT_KICKED), 0xccea7b0d);
}

typedef struct Talk {
    KeyPair client_key, server_key;
    Noise client, server;
    HandshakeMessage message;
} Talk;

static void talk_up_to_second(Talk *talk, uint16_t client_version) {
    talk->client_key = NAMED_KEY("the client");
    talk->server_key = NAMED_KEY("the server");
    talk->message = handshake_greet(&talk->client, &talk->client_key, client_version);
    assert_true(handshake_answer(&talk->server, &talk->server_key, 1, true, &talk->message));
}

static bool hears(Noise client, HandshakeMessage second) {
    return handshake_hear(&client, &second, &(PublicKey){0}, &(bool){0});
}

static bool judges(Noise server, HandshakeMessage third) {
    return handshake_judge(&server, (HandshakeSecrets){0}, &third, &(PublicKey){0}, &(PasswordProof){0},
                           &(Session){0});
}

static void assert_only_intact_passes(bool (*accepts)(Noise, HandshakeMessage), Noise noise,
                                      HandshakeMessage message) {
    assert_true(accepts(noise, message));
    for (uint8_t i = 0; i < message.size; i++) {
        HandshakeMessage altered = message;
        altered.bytes[i] ^= (uint8_t)(1 << i % 8);
        assert_false(accepts(noise, altered));
        HandshakeMessage cut = message;
        cut.size = i;
        assert_false(accepts(noise, cut));
    }
}

TEST(any_cut_or_altered_handshake_message_is_refused) {
    Talk talk;
    talk_up_to_second(&talk, 1);
    assert_only_intact_passes(hears, talk.client, talk.message);
    assert_true(handshake_hear(&talk.client, &talk.message, &(PublicKey){0}, &(bool){0}));
    assert_true(handshake_prove(&talk.client,
                                (HandshakeSecrets){&(PasswordKey){{1}}, &(InvitationSecret){"s"}},
                                &talk.message, &(Session){0}));
    assert_only_intact_passes(judges, talk.server, talk.message);
}

TEST(the_version_is_part_of_the_handshake) {
    Talk talk;
    talk_up_to_second(&talk, 2);
    assert_false(hears(talk.client, talk.message));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_transcript_matches_another_implementation),
        cmocka_unit_test(any_cut_or_altered_handshake_message_is_refused),
        cmocka_unit_test(the_version_is_part_of_the_handshake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
