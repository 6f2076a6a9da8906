/* The meld comparator. Each game's file has a Python twin, which explains the arguments. */

#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <stdbool.h>

enum { MOST_COPIES = 4 }; /* no meld takes more of one card */

typedef struct {
    Py_ssize_t size;
    unsigned at_least[MOST_COPIES + 1]; /* the cards held that many times, a bit each */
} Hand;

static inline void add_card(Hand *hand, int card)
{
    unsigned bit = 1u << card;
    for (int copies = MOST_COPIES; copies > 1; copies--)
        hand->at_least[copies] |= hand->at_least[copies - 1] & bit;
    hand->at_least[1] |= bit;
    hand->size++;
}

/* arguments.c. Each reader returns false with an exception set. */
bool read_count(Py_ssize_t given, Py_ssize_t wanted);
bool read_hand(PyObject *object, int kinds, Hand *hand);
bool read_number(PyObject *object, int least, int most, const char *what, int *number);
bool read_labels(PyObject *object, int count);
PyObject *pick_labels(PyObject *labels, const int *numbers, int count);

/* climbing.c */
void number_climbing_melds(void);
PyObject *climbing_classify(PyObject *module, PyObject *const *args, Py_ssize_t count);
PyObject *climbing_beats(PyObject *module, PyObject *const *args, Py_ssize_t count);
PyObject *climbing_playable(PyObject *module, PyObject *const *args, Py_ssize_t count);

/* shedding.c */
void number_shedding_melds(void);
PyObject *shedding_classify(PyObject *module, PyObject *const *args, Py_ssize_t count);
PyObject *shedding_fits(PyObject *module, PyObject *const *args, Py_ssize_t count);
PyObject *shedding_playable(PyObject *module, PyObject *const *args, Py_ssize_t count);
