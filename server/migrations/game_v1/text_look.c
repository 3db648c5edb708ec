/* Reduces a name to the plain Latin letters that it could pass for. */
#include "server/migrations/game_v1/text.h"

#include "server/migrations/game_v1/shared.h"

#include <stdlib.h>
#include <string.h>
#include <uchar.h>
#include <utf8proc.h>

typedef struct Twins {
    char32_t letter;
    const char32_t *others;
} Twins;

/* In lower case. A letter is here if either of its cases passes for the Latin one; `i` joins `l` through `I`.
 */
static const Twins twins[] = {
    {'a', U"аαɑᴀ"},   {'b', U"вьβʙƅ"},        {'c', U"сϲᴄ"},
    {'d', U"ԁđðᴅ"},   {'e', U"еεєᴇ"},         {'f', U"ϝƒꜰ"},
    {'g', U"ɡɢԍ"},    {'h', U"нһηħʜհ"},       {'j', U"јϳȷᴊ"},
    {'k', U"кκĸᴋ"},   {'l', U"i1|іӏιıɩɪłʟǀ"}, {'m', U"мμᴍ"},
    {'n', U"νпɴո"},   {'o', U"0оοøᴏօ"},       {'p', U"рρᴘ"},
    {'q', U"ԛ"},      {'r', U"гʀ"},           {'s', U"5ѕꜱ"},
    {'t', U"тτŧᴛ"},   {'u', U"ᴜս"},           {'v', U"ѵᴠ"},
    {'w', U"ԝѡωᴡ"},   {'x', U"хχ×"},          {'y', U"уүυγʏ"},
    {'z', U"ζᴢ"},     {'3', U"зʒ"},           {'6', U"б"},
    {'-', U"_‐‒–—−"}, {'\'', U"`‘’ʼ′"},
};

/* These small Greek letters pass for other Latin ones than their capitals do. That matters only among Latin.
 */
static const Twins small_greek_twins[] = {{'n', U"η"}, {'u', U"υμ"}, {'v', U"ν"}};

static int32_t twin_of(int32_t character, const Twins *table, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (const char32_t *other = table[i].others; *other; other++) {
            if (*other == (char32_t)character) {
                return (int32_t)table[i].letter;
            }
        }
    }
    return character;
}

static uint64_t add_look(uint64_t hash, int32_t character) {
    /* Other scripts' marks are vowels, which do tell names apart. */
    bool is_accent = character >= 0x300 && character <= 0x36f;
    if (is_accent || character == ' ') {
        return hash;
    }
    switch (character = twin_of(character, twins, COUNT_OF(twins))) {
    case 'm':
        return hash_add(hash_add(hash, 'r'), 'n');
    case 'w':
        return hash_add(hash_add(hash, 'v'), 'v');
    default:
        return hash_add(hash, (uint64_t)character);
    }
}

uint64_t v1_text_look_hash(const char *text) {
    uint8_t *plain = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const uint8_t *)text, 0, &plain,
                     UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE);
    if (size < 0) {
        return hash_bytes(0, text, strlen(text));
    }
    bool has_latin = strpbrk((char *)plain, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    uint64_t hash = 0;
    for (utf8proc_ssize_t at = 0; at < size;) {
        int32_t character;
        at += utf8proc_iterate(plain + at, size - at, &character);
        if (has_latin) {
            character = twin_of(character, small_greek_twins, COUNT_OF(small_greek_twins));
        }
        int32_t folded[4];
        int unused = 0;
        utf8proc_ssize_t count =
            utf8proc_decompose_char(character, folded, COUNT_OF(folded), UTF8PROC_CASEFOLD, &unused);
        for (utf8proc_ssize_t i = 0; i < count && i < (utf8proc_ssize_t)COUNT_OF(folded); i++) {
            hash = add_look(hash, folded[i]);
        }
    }
    free(plain);
    return hash;
}

bool v1_text_looks_alike(const char *a, const char *b) {
    return v1_text_look_hash(a) == v1_text_look_hash(b);
}
