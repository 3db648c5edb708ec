#include "client/kit/script_report.h"

#include "client/tools/output.h"

#include <jansson.h>
#include <string.h>

static void print_detail(FILE *out, const char *label, const char *text) {
    if (text && text[0]) {
        fprintf(out, "  %-11s %s\n", label, text);
    }
}

void script_report_details(const ScriptResult *result, FILE *out) {
    print_detail(out, "expected:", result->failure.expected.text);
    print_detail(out, "got:", result->failure.got.text);
    print_detail(out, "player:", result->state.text);
    if (result->player[0]) {
        fprintf(out, "  %s's last events, up to %.3f s:%s\n", result->player, result->seconds,
                result->news_count ? "" : " none");
    }
    for (size_t i = 0; i < result->news_count; i++) {
        fprintf(out, "    %s\n", result->news[i].text);
    }
    print_detail(out, "picture:", result->picture.text);
    print_detail(out, "recording:", result->recording.text);
    print_detail(out, "not saved:", result->trouble.text);
    print_detail(out, "repeat:", result->repeat);
}

static const char *or_null(const char *text) {
    return text[0] ? text : NULL;
}

static json_t *failure_json(const ScriptResult *result) {
    json_t *events = json_array();
    for (size_t i = 0; i < result->news_count; i++) {
        json_array_append_new(events, json_string(result->news[i].text));
    }
    return json_pack("{ss so ss? ss? ss? ss? so ss? ss? ss?}", "message", result->summary.text, "line",
                     result->line ? json_integer(result->line) : json_null(), "text", or_null(result->source),
                     "expected", or_null(result->failure.expected.text), "got",
                     or_null(result->failure.got.text), "player", or_null(result->player), "events", events,
                     "picture", or_null(result->picture.text), "recording", or_null(result->recording.text),
                     "repeat", result->repeat);
}

void script_report_json(const ScriptSuite *suite, FILE *out) {
    static const char *const outcomes[] = {[OUTCOME_SKIPPED] = "skipped",
                                           [OUTCOME_PASSED] = "passed",
                                           [OUTCOME_FAILED] = "failed",
                                           [OUTCOME_MISTAKE] = "mistake"};
    json_t *scripts = json_array();
    for (const ScriptResult *result = suite->results; result < suite->results + suite->count; result++) {
        json_array_append_new(
            scripts, json_pack("{ss sb ss sI sI sf so}", "file", result->file.text, "ok",
                               result->outcome == OUTCOME_PASSED, "result", outcomes[result->outcome],
                               "lines", (json_int_t)result->line_count, "lines_met",
                               (json_int_t)result->lines_met, "seconds", result->seconds, "failure",
                               result->summary.text[0] ? failure_json(result) : json_null()));
    }
    size_t passed = script_suite_count(suite, OUTCOME_PASSED);
    size_t skipped = script_suite_count(suite, OUTCOME_SKIPPED);
    json_t *report = json_pack("{sb sI sI sI so}", "ok", passed == suite->count, "passed", (json_int_t)passed,
                               "failed", (json_int_t)(suite->count - passed - skipped), "skipped",
                               (json_int_t)skipped, "scripts", scripts);
    json_dumpf(report, out, JSON_REAL_PRECISION(12));
    fputc('\n', out);
    json_decref(report);
}

/* The text has no control characters but newlines. XML also forbids U+FFFE and U+FFFF. */
static void print_xml(FILE *out, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&\"'", *text)) {
            fprintf(out, "&#%d;", *text);
        } else if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0) {
            fputs("&#xfffd;", out);
            text += 2;
        } else {
            fputc(*text, out);
        }
    }
}

static void print_failure(FILE *out, const ScriptResult *result) {
    const char *element = result->outcome == OUTCOME_MISTAKE ? "error" : "failure";
    char *details;
    size_t size;
    FILE *stream = file_open_memory(&details, &size);
    fprintf(stream, "%s\n", result->summary.text);
    script_report_details(result, stream);
    fclose(stream);
    fprintf(out, "      <%s message=\"", element);
    print_xml(out, result->summary.text);
    fputs("\">", out);
    print_xml(out, details);
    fprintf(out, "</%s>\n", element);
    free(details);
}

static void print_case(FILE *out, const ScriptResult *result) {
    fputs("    <testcase classname=\"gloam-bots\" name=\"", out);
    print_xml(out, result->file.text);
    fputs("\" file=\"", out);
    print_xml(out, result->file.text);
    fprintf(out, "\" time=\"%.3f\">\n", result->seconds);
    if (result->outcome == OUTCOME_SKIPPED) {
        fputs("      <skipped/>\n", out);
    } else if (result->outcome != OUTCOME_PASSED) {
        print_failure(out, result);
    }
    fputs("    </testcase>\n", out);
}

bool script_report_junit(const ScriptSuite *suite, const char *path, Problem *problem) {
    double seconds = 0;
    for (size_t i = 0; i < suite->count; i++) {
        seconds += suite->results[i].seconds;
    }
    char *text;
    size_t size;
    FILE *out = file_open_memory(&text, &size);
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"gloam-bots\" "
            "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
            suite->count, script_suite_count(suite, OUTCOME_FAILED),
            script_suite_count(suite, OUTCOME_MISTAKE), script_suite_count(suite, OUTCOME_SKIPPED), seconds);
    for (size_t i = 0; i < suite->count; i++) {
        print_case(out, &suite->results[i]);
    }
    fputs("  </testsuite>\n</testsuites>\n", out);
    fclose(out);
    bool is_written = folder_create(path_folder_of(path).text, problem) && output_text(path, text, problem);
    free(text);
    return is_written;
}
