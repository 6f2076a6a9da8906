/* The meld comparator. climbing.py is its twin, and explains the arguments. */

#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <stdbool.h>

enum { RANK_COUNT = 13, LARGEST_SET = 4, MELD_COUNT = 130 };

typedef enum { SINGLE, SET, RUN } Kind;

typedef struct {
    Kind kind;
    int size;
    int rank;
    int copies;     /* how many it takes of each of its ranks */
    unsigned ranks; /* those ranks, a bit each */
} Meld;

typedef struct {
    Py_ssize_t size;
    unsigned at_least[LARGEST_SET + 1]; /* the ranks held that many times, a bit each */
} Hand;

static Meld melds[MELD_COUNT];

static void number_the_melds(void)
{
    Meld *next = melds;
    for (int size = 1; size <= LARGEST_SET; size++)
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

/* Each reader returns false with an exception set. */

static bool read_count(Py_ssize_t given, Py_ssize_t wanted)
{
    if (given != wanted)
        PyErr_Format(PyExc_TypeError, "expected %zd arguments, got %zd", wanted, given);
    return given == wanted;
}

static bool read_hand(PyObject *object, Hand *hand)
{
    Py_buffer buffer;
    if (PyObject_GetBuffer(object, &buffer, PyBUF_SIMPLE) < 0)
        return false;
    const unsigned char *cards = buffer.buf;
    *hand = (Hand){.size = buffer.len};
    Py_ssize_t read = 0;
    for (; read < hand->size && cards[read] < RANK_COUNT; read++) {
        unsigned rank = 1u << cards[read];
        for (int copies = LARGEST_SET; copies > 1; copies--)
            hand->at_least[copies] |= hand->at_least[copies - 1] & rank;
        hand->at_least[1] |= rank;
    }
    PyBuffer_Release(&buffer);
    if (read < hand->size)
        PyErr_Format(PyExc_ValueError, "a rank must be below %d", RANK_COUNT);
    return read == hand->size;
}

static bool read_meld(PyObject *object, const Meld **meld)
{
    if (!PyLong_Check(object)) {
        PyErr_SetString(PyExc_TypeError, "a meld must be given by its number");
        return false;
    }
    int overflow;
    long number = PyLong_AsLongAndOverflow(object, &overflow);
    if (number < 0 || number >= MELD_COUNT) { /* an overflow reads as -1 */
        PyErr_SetString(PyExc_ValueError, "there is no meld with that number");
        return false;
    }
    *meld = &melds[number];
    return true;
}

static bool read_labels(PyObject *object)
{
    if (!PyTuple_Check(object))
        PyErr_SetString(PyExc_TypeError, "labels must be a tuple");
    else if (PyTuple_Size(object) != MELD_COUNT)
        PyErr_Format(PyExc_ValueError, "there must be %d labels", MELD_COUNT);
    else
        return true;
    return false;
}

static PyObject *climbing_classify(PyObject *Py_UNUSED(module), PyObject *cards)
{
    Hand hand;
    if (!read_hand(cards, &hand))
        return NULL;
    for (int number = 0; number < MELD_COUNT; number++)
        if (melds[number].size == hand.size && holds(&hand, &melds[number]))
            return PyLong_FromLong(number);
    Py_RETURN_NONE;
}

static PyObject *climbing_beats(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count)
{
    const Meld *meld, *other;
    if (!read_count(count, 2) || !read_meld(args[0], &meld) || !read_meld(args[1], &other))
        return NULL;
    return PyBool_FromLong(beats(meld, other));
}

static PyObject *climbing_playable(PyObject *Py_UNUSED(module), PyObject *const *args,
                                   Py_ssize_t count)
{
    Hand hand;
    const Meld *on = NULL;
    if (!read_count(count, 3) || !read_labels(args[2]) || !read_hand(args[0], &hand))
        return NULL;
    if (args[1] != Py_None && !read_meld(args[1], &on))
        return NULL;

    int found[MELD_COUNT], total = 0;
    for (int number = 0; number < MELD_COUNT; number++)
        if (holds(&hand, &melds[number]) && (!on || beats(&melds[number], on)))
            found[total++] = number;

    PyObject *playable = PyList_New(total);
    for (int i = 0; playable && i < total; i++)
        PyList_SetItem(playable, i, Py_NewRef(PyTuple_GetItem(args[2], found[i])));
    return playable;
}

#define FASTCALL(function) {#function, (PyCFunction)(void (*)(void))function, METH_FASTCALL, NULL}

static PyMethodDef functions[] = {
    {"climbing_classify", climbing_classify, METH_O, NULL},
    FASTCALL(climbing_beats),
    FASTCALL(climbing_playable),
    {NULL, NULL, 0, NULL},
};

static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_fast", .m_methods = functions};

PyMODINIT_FUNC PyInit__fast(void)
{
    number_the_melds();
    return PyModuleDef_Init(&module);
}
