#include "client/core/relay_bookmarks.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define KEY "0123456789abcdefghjkmnpqrs"

TEST(a_file_as_an_editor_saves_it_reads_like_a_clean_one) {
    scratch_write("relays",
                  "\xef\xbb\xbfgloam-relays 1\r\n\r\n  relay\tExample.org:24661 \r\nrelay example.org\r\n"
                  "relay  [2001:DB8::1]:9\r\nfavourite " KEY "  The\tdeep \033end");
    RelayBookmarks bookmarks;
    Problem problem;
    assert_true(relay_bookmarks_load("relays", &bookmarks, &problem));
    assert_true(relay_bookmarks_save("relays", &bookmarks, &problem));
    assert_contains(scratch_read("relays"),
                    "gloam-relays 1\nrelay example.org\nrelay [2001:db8::1]:9\nfavourite " KEY
                    " The deep end\n");
}

TEST(a_damaged_line_is_named_and_the_others_still_serve) {
    scratch_write("relays", "gloam-relays 1\nrelay a\nfavourite 12\nrelay b\n");
    RelayBookmarks bookmarks;
    Problem problem;
    assert_false(relay_bookmarks_load("relays", &bookmarks, &problem));
    assert_contains(problem.text, "line 3");
    assert_int_equal(bookmarks.relay_count, 2);
}

TEST(one_relay_too_many_is_refused) {
    RelayBookmarks bookmarks = {0};
    Problem problem;
    Way relay;
    assert_true(way_parse_relay("example.org:1", &relay, &problem));
    for (; relay.port <= RELAYS_MAX; relay.port++) {
        assert_true(relay_bookmarks_set_relay(&bookmarks, &relay, true, &problem));
    }
    assert_false(relay_bookmarks_set_relay(&bookmarks, &relay, true, &problem));
    assert_contains(problem.text, "remove one");
    relay.port = 1;
    assert_true(relay_bookmarks_set_relay(&bookmarks, &relay, false, &problem));
    assert_int_equal(bookmarks.relays[0].port, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_an_editor_saves_it_reads_like_a_clean_one),
        cmocka_unit_test(a_damaged_line_is_named_and_the_others_still_serve),
        cmocka_unit_test(one_relay_too_many_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
