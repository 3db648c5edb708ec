#include "common/base/util.h"
#include "common/net/destination.h"
#include "tests/support/test.h"

#define KEY "0123456789abcdefghjkmnpqrs"
#define SECRET "zyxwvtsrqpnmkjhgfedcba9876"
#define WHOLE "gloam://10.0.0.7:9000/" KEY "/" SECRET "+[2001:db8::1]+example.org:1+relay=relay.example"

TEST(addresses_are_read_as_people_type_and_paste_them) {
    static const char *const cases[][2] = {
        {"example.org", "gloam://example.org:24660/"},
        {" \tExample.ORG.\r\n", "gloam://example.org:24660/"},
        {"\xc2\xa0"
         "10.0.0.7:9000\xe2\x80\x8b",
         "gloam://10.0.0.7:9000/"},
        {"gloam://example.org:9000/" KEY, "gloam://example.org:9000/" KEY},
        {"<GLOAM://example.org/oI23456789ABCDEFGHJKMNPQRS/>.", "gloam://example.org:24660/" KEY},
        {"\"example.org:1/" KEY "\"", "gloam://example.org:1/" KEY},
        {"::1", "gloam://[::1]:24660/"},
        {"([2001:DB8:0::1]:9000).", "gloam://[2001:db8::1]:9000/"},
        {"fe80::1%7", "gloam://[fe80::1%7]:24660/"},
        {"\u201cexample.org:1\u201d!", "gloam://example.org:1/"},
        {"\u201cgloam://a/" KEY "\u201d", "gloam://a:24660/" KEY},
        {"\u00ab gloam://a/" KEY "/" SECRET " \u00bb?", "gloam://a:24660/" KEY "/" SECRET},
        {"\u300cgloam://a/" KEY "\u300d\u3002", "gloam://a:24660/" KEY},
        {"[gloam://a/" KEY "+[::1]];", "gloam://a:24660/" KEY "+[::1]"},
        {"**gloam://a/" KEY "**\u2026", "gloam://a:24660/" KEY},
        {"gloam://relay=Example.org/" KEY "+b", "gloam://relay=example.org/" KEY "+b:24660"},
        {"Join me at " WHOLE ". See you there!", WHOLE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Destination destination;
        assert_true(destination_parse(cases[i][0], &destination, &(Problem){0}));
        assert_string_equal(destination_secret_invitation(&destination).text, cases[i][1]);
    }
}

TEST(a_bad_address_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"  ", "no host"},
        {":9000", "no host"},
        {"1::2::3", "not an IPv6 address"},
        {"[2001:db8::1", "bracket"},
        {"2001:db8::1%1", "not an IPv6 address"},
        {"gloam://a/" KEY "/zyxwvtsrqp", "cut short"},
        {"gloam://a/" KEY "+b/" SECRET, "cut short"},
        {"a+b+c+d+e+f+g", "at most 6"},
        {"relay=example.org", "not a host name"},
        {"host:0", "not a port"},
        {"host:70000", "not a port"},
        {"host:", "not a port"},
        {"host:99999999999999999999999", "not a port"},
        {"two words", "not a host name"},
        {"10.1", "not an IP address"},
        {"010.0.0.1", "not an IP address"},
        {"http://example.org", "not a Gloam address"},
        {"gloam://example.org:246", "cut short"},
        {"gloam://example.org/0123456789", "cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Problem problem;
        assert_false(destination_parse(cases[i][0], &(Destination){0}, &problem));
        assert_contains(problem.text, cases[i][1]);
        assert_null(strstr(problem.text, "zyxwv"));
    }
}

TEST(an_invitation_leads_back_to_its_address) {
    Destination made = destination_of((Address){IP_LOOPBACK, 9000}, (Fingerprint){KEY});
    Destination read;
    AddressList addresses;
    assert_true(destination_parse(destination_invitation(&made).text, &read, &(Problem){0}));
    assert_true(destination_resolve(&read, &addresses, &(Problem){0}));
    assert_string_equal(address_text(addresses.addresses[0]).text, "127.0.0.1:9000");
    assert_string_equal(read.server.text, KEY);
}

TEST(the_plain_form_has_every_way_but_no_secret) {
    Destination read;
    assert_true(destination_parse(WHOLE, &read, &(Problem){0}));
    assert_string_equal(destination_invitation(&read).text,
                        "gloam://10.0.0.7:9000/" KEY "+[2001:db8::1]+example.org:1+relay=relay.example");
}

TEST(a_way_through_somebody_else_is_not_called_as_if_the_server_were_there) {
    Destination read;
    AddressList found;
    assert_true(destination_parse("gloam://192.0.2.1:7/" KEY "+relay=192.0.2.9+later=192.0.2.8+127.0.0.1",
                                  &read, &(Problem){0}));
    assert_true(destination_resolve(&read, &found, &(Problem){0}));
    assert_int_equal(found.count, 3);
    assert_false(found.is_relay[0] || found.is_relay[1]);
    assert_true(found.is_relay[2]);
    assert_string_equal(address_text(found.addresses[2]).text, "192.0.2.9:24661");
    assert_string_equal(address_text(found.addresses[found.ways[0] == 0 ? 1 : 0]).text, "127.0.0.1:7");
}

TEST(an_ipv6_address_counts_as_its_64) {
    static const char *const cases[][2] = {{"2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"},
                                           {"::ffff:10.0.0.1", "10.0.0.1"},
                                           {"fe80::5%3", "fe80::5"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ip ip;
        assert_true(ip_parse(cases[i][0], &ip));
        assert_string_equal(ip_group_text(ip).text, cases[i][1]);
    }
}

TEST(local_ranges_end_where_they_should) {
    static const char *const local[] = {
        "127.9.9.9",  "10.255.0.1", "172.31.255.255", "192.168.0.1", "169.254.1.1",
        "172.16.0.0", "::1",        "fc00::1",        "fdff::1",     "fe80::1"};
    static const char *const routed[] = {"11.0.0.0",   "172.15.255.255", "172.32.0.0", "192.169.0.1",
                                         "100.64.0.1", "0.0.0.0",        "::",         "2001:db8::a00:1",
                                         "fe00::1",    "::7f00:1"};
    for (size_t i = 0; i < COUNT_OF(local); i++) {
        Ip ip;
        assert_true(ip_parse(local[i], &ip) && ip_is_local(ip));
        assert_true(ip_parse(routed[i], &ip) && !ip_is_local(ip));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_are_read_as_people_type_and_paste_them),
        cmocka_unit_test(a_bad_address_is_refused_with_its_cause),
        cmocka_unit_test(an_invitation_leads_back_to_its_address),
        cmocka_unit_test(the_plain_form_has_every_way_but_no_secret),
        cmocka_unit_test(a_way_through_somebody_else_is_not_called_as_if_the_server_were_there),
        cmocka_unit_test(an_ipv6_address_counts_as_its_64),
        cmocka_unit_test(local_ranges_end_where_they_should),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
