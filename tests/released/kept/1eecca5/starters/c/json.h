/* A small JSON reader. It trusts its input, which comes from the referee. */

#ifndef JSON_H
#define JSON_H

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonKind;

typedef struct Json {
    JsonKind kind;
    double number;      /* a number; 1 for true and 0 for false */
    char *text;         /* a string, in UTF-8 */
    struct Json *items; /* an array's items or an object's members */
    int count;          /* how many of those */
    char *key;          /* its name, if it is a member of an object */
} Json;

/* An object's member, or a null if it has none of that name. */
static inline const Json *json_get(const Json *object, const char *key) {
    static const Json null;
    for (int i = 0; object->kind == JSON_OBJECT && i < object->count; i++)
        if (strcmp(object->items[i].key, key) == 0) return &object->items[i];
    return &null;
}

static inline void json_free(Json *value) {
    for (int i = 0; i < value->count; i++) json_free(&value->items[i]);
    free(value->items);
    free(value->text);
    free(value->key);
}

static inline void json_write_string(FILE *out, const char *text) {
    putc('"', out);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            fprintf(out, "\\u%04x", *text);
        else
            putc(*text, out);
    }
    putc('"', out);
}

/* The next character that is not space, a comma or a colon. */
static inline int json_next(FILE *in) {
    int c;
    do c = getc(in);
    while (isspace(c) || c == ',' || c == ':');
    return c;
}

/* What follows a backslash, as a code point. */
static inline unsigned json_escape(FILE *in) {
    static const char names[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    int c = getc(in);
    unsigned code, low;
    if (c != 'u') return strchr(names, c) ? meanings[strchr(names, c) - names] : c;
    if (fscanf(in, "%4x", &code) != 1) return '?';
    if (code >> 10 == 0x36 && fscanf(in, "\\u%4x", &low) == 1) /* a surrogate pair */
        code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
    return code;
}

static inline char *json_string(FILE *in) {
    size_t length = 0, room = 16;
    char *text = malloc(room);
    for (int c; (c = getc(in)) != '"' && c != EOF;) {
        if (length + 5 > room) text = realloc(text, room *= 2);
        unsigned code = c == '\\' ? json_escape(in) : (unsigned)c;
        int more = c != '\\' ? 0 : (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        text[length++] = (char)(more ? 0xff80 >> more | code >> 6 * more : code);
        while (more--) text[length++] = (char)(0x80 | (code >> 6 * more & 0x3f));
    }
    text[length] = '\0';
    return text;
}

/* The value that begins with the character c. */
static inline Json json_value(FILE *in, int c) {
    Json value = {0};
    if (c == '"') {
        value.kind = JSON_STRING;
        value.text = json_string(in);
    } else if (c == '[' || c == '{') {
        value.kind = c == '[' ? JSON_ARRAY : JSON_OBJECT;
        for (int room = 0; (c = json_next(in)) != ']' && c != '}' && c != EOF;) {
            char *key = value.kind == JSON_OBJECT ? json_string(in) : NULL;
            if (value.count == room)
                value.items = realloc(value.items, (room = 2 * room + 4) * sizeof(Json));
            value.items[value.count] = json_value(in, key ? json_next(in) : c);
            value.items[value.count++].key = key;
        }
    } else if (isalpha(c)) {
        value.kind = c == 'n' ? JSON_NULL : JSON_BOOL;
        value.number = c == 't';
        while (isalpha(c)) c = getc(in);
        ungetc(c, in);
    } else if (ungetc(c, in) != EOF && fscanf(in, "%lf", &value.number) == 1) {
        value.kind = JSON_NUMBER;
    } else {
        getc(in);
    }
    return value;
}

/* Read the next message, which you must json_free. Returns 0 at the end of input. */
static inline int json_read(FILE *in, Json *message) {
    *message = json_value(in, json_next(in));
    return message->kind == JSON_OBJECT;
}

#endif
