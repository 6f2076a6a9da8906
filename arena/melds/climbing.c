/* Melding Snow's melds. climbing.py is the twin. */

#include "melds.h"

enum { RANK_COUNT = 13, MELD_COUNT = 130 };

typedef enum { SINGLE, SET, RUN } Kind;

typedef struct {
    Kind kind;
    int size;
    int rank;
    int copies;     /* how many it takes of each of its ranks */
    unsigned ranks; /* those ranks, a bit each */
} Meld;

static Meld melds[MELD_COUNT];

void number_climbing_melds(void)
{
    Meld *next = melds;
    for (int size = 1; size <= MOST_COPIES; size++)
        for (int rank = 0; rank < RANK_COUNT; rank++)
            *next++ = (Meld){size == 1 ? SINGLE : SET, size, rank, size, 1u << rank};
    for (int size = 2; size <= RANK_COUNT; size++)
        for (int rank = 0; rank + size <= RANK_COUNT; rank++)
            *next++ = (Meld){RUN, size, rank, 1, ((1u << size) - 1) << rank};
}

static bool holds(const Hand *hand, const Meld *meld)
{
    return (hand->at_least[meld->copies] & meld->ranks) == meld->ranks;
}

static bool beats(const Meld *meld, const Meld *other)
{
    if (other->kind == SINGLE && meld->kind != SINGLE)
        return true;
    if (meld->kind != other->kind)
        return false;
    return meld->size != other->size ? meld->size > other->size : meld->rank > other->rank;
}

static bool read_meld(PyObject *object, const Meld **meld)
{
    int number;
    if (!read_number(object, 0, MELD_COUNT - 1, "meld", &number))
        return false;
    *meld = &melds[number];
    return true;
}

PyObject *climbing_classify(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count)
{
    Hand hand;
    if (!read_count(count, 1) || !read_hand(args[0], RANK_COUNT, &hand))
        return NULL;
    for (int number = 0; number < MELD_COUNT; number++)
        if (melds[number].size == hand.size && holds(&hand, &melds[number]))
            return PyLong_FromLong(number);
    Py_RETURN_NONE;
}

PyObject *climbing_beats(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count)
{
    const Meld *meld, *other;
    if (!read_count(count, 2) || !read_meld(args[0], &meld) || !read_meld(args[1], &other))
        return NULL;
    return PyBool_FromLong(beats(meld, other));
}

PyObject *climbing_playable(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count)
{
    Hand hand;
    const Meld *on = NULL;
    if (!read_count(count, 3) || !read_labels(args[2], MELD_COUNT) ||
        !read_hand(args[0], RANK_COUNT, &hand) || (args[1] != Py_None && !read_meld(args[1], &on)))
        return NULL;

    int found[MELD_COUNT], total = 0;
    for (int number = 0; number < MELD_COUNT; number++)
        if (holds(&hand, &melds[number]) && (!on || beats(&melds[number], on)))
            found[total++] = number;
    return pick_labels(args[2], found, total);
}
