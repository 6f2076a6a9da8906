/* A bot for {{title}}. RULES.md has the rules, the moves and every field of the view. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "json.h"

/* From bot.toml. A parameter may differ from game to game, as it does under `snowpit tune`. */
static int enough_words = 30;

static int words(const char *move) {
    int count = 1;
    for (; *move && count < enough_words; move++) count += *move == ' ';
    return count;
}

/* Return one of the turn's "legal". Its "view" is all that your seat knows, as in
 *     json_get(json_get(turn, "view"), "seat")->number
 * and its "time_ms" is the CPU time that you have left in this game. stderr is your log. */
static const char *choose(const Json *turn) {
    /* A first idea, for you to better: the move with the most words plays the most cards. */
    const Json *legal = json_get(turn, "legal");
    const char *best = NULL;
    int most = 0, ties = 0;
    for (int i = 0; i < legal->count; i++) {
        const char *move = legal->items[i].text;
        if (words(move) > most) most = words(move), ties = 0;
        if (words(move) == most && rand() % ++ties == 0) best = move;
    }
    return best;
}

/* One message a line. A process plays many games, and only a turn is answered. */
int main(void) {
    Json message;
    while (json_read(stdin, &message)) {
        const char *type = json_get(&message, "type")->text;
        if (strcmp(type, "start") == 0) {
            /* With the referee's seed, the same seed gives the same games. */
            srand((unsigned)json_get(&message, "bot_seed")->number);
            const Json *given = json_get(json_get(&message, "parameters"), "enough_words");
            if (given->kind == JSON_NUMBER) enough_words = (int)given->number;
        } else if (strcmp(type, "turn") == 0) {
            const char *move = choose(&message);
            printf("{\"id\":%.0f,\"move\":", json_get(&message, "id")->number);
            json_write_string(stdout, move);
            puts("}");
            fflush(stdout); /* or the referee would never see it */
        }
        json_free(&message);
    }
    return 0;
}
