// Reading MLIR's text piece by piece. Each function first skips white space and comments.
#pragma once

#include <string.h>

#include "import/import.h"

// A piece of the program's text. One that is absent starts at NULL.
typedef struct {
  const char *at, *end;
} span;

#define SPAN_FORMAT "%.*s"
#define SPAN_ARGUMENTS(s) (int)MIN((s).end - (s).at, 200), (s).at

static inline size_t span_length(span s) { return (size_t)(s.end - s.at); }
static inline span span_of(const char *string) { return (span){string, string + strlen(string)}; }
static inline digest span_key(span s) { return digest_of(s.at, span_length(s)); }

static inline bool span_starts_with(span s, const char *prefix) {
  return span_length(s) >= strlen(prefix) && !memcmp(s.at, prefix, strlen(prefix));
}

static inline bool span_is(span s, const char *word) {
  return span_length(s) == strlen(word) && span_starts_with(s, word);
}

// What is known of one program while it is read.
typedef struct {
  graph *g;
  const program_text *program;
  map aliases;      // from `#name` or `!name` to a span
  map resources;    // from a name to the span of its string
  map types;        // from a spelling to a declared_type
  map constants;    // from a literal and its type to the decoded bytes
  map functions;    // from a name to a function
  map rows;         // from the name of an op to its row
  bool is_exported; // it is StableHLO, or was printed from it
  struct {
    bool is_used; // the program has a `stablehlo.rng`
    int count;    // of those translated so far
    value stream; // the key that they draw from inside a loop
  } rng;
} reader;

typedef struct {
  reader *reader;
  const char *at, *end;
  int newlines;           // passed so far
  const char *line_start; // after the last of them
} scanner;

static inline scanner scan(reader *r, span s) { return (scanner){r, s.at, s.end, 0, s.at}; }

// Makes `place` the graph's location.
void locate(reader *r, const char *place);

// Fails the job, with the line and column of `place`.
_Noreturn void fail_at(reader *r, const char *place, frit_error_kind kind, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

_Noreturn void fail_expecting(scanner *s, const char *what);

// The next character, or 0 at the end.
char peek(scanner *s);

// Takes the punctuation, or the whole word, if it is next.
bool consume(scanner *s, const char *token);
void expect(scanner *s, const char *token);
void expect_end(scanner *s);

// Steps through "a, b, c" up to and past `closer`: for (int i = 0; has_item(s, "]", i); i++).
bool has_item(scanner *s, const char *closer, int index);

span scan_word(scanner *s);
span scan_name(scanner *s); // a word, or what is inside a string, with its escapes left in
int64_t scan_integer(scanner *s);

// One word, string or bracket with all that is joined to it, such as `#a.b<[1, 2]>` or `[0] x [1]`.
// Brackets are only counted, so nothing recurses however deep they are.
span scan_term(scanner *s);

// A term, and the ": type" or "-> type" that may follow.
span scan_attribute(scanner *s);
