/* From Python's objects, which may be anything, to checked C values, and back. */

#include "melds.h"

bool read_count(Py_ssize_t given, Py_ssize_t wanted)
{
    if (given != wanted)
        PyErr_Format(PyExc_TypeError, "expected %zd arguments, got %zd", wanted, given);
    return given == wanted;
}

bool read_hand(PyObject *object, int kinds, Hand *hand)
{
    Py_buffer buffer;
    if (PyObject_GetBuffer(object, &buffer, PyBUF_SIMPLE) < 0)
        return false;
    const unsigned char *cards = buffer.buf;
    *hand = (Hand){0};
    while (hand->size < buffer.len && cards[hand->size] < kinds)
        add_card(hand, cards[hand->size]);
    bool whole = hand->size == buffer.len;
    PyBuffer_Release(&buffer);
    if (!whole)
        PyErr_Format(PyExc_ValueError, "a card must be below %d", kinds);
    return whole;
}

bool read_number(PyObject *object, int least, int most, const char *what, int *number)
{
    if (!PyLong_Check(object)) {
        PyErr_Format(PyExc_TypeError, "a %s must be an int", what);
        return false;
    }
    int overflow;
    long value = PyLong_AsLongAndOverflow(object, &overflow);
    if (overflow || value < least || value > most) {
        PyErr_Format(PyExc_ValueError, "a %s must be from %d to %d", what, least, most);
        return false;
    }
    *number = (int)value;
    return true;
}

bool read_labels(PyObject *object, int count)
{
    if (!PyTuple_Check(object))
        PyErr_SetString(PyExc_TypeError, "labels must be a tuple");
    else if (PyTuple_Size(object) != count)
        PyErr_Format(PyExc_ValueError, "there must be %d labels", count);
    else
        return true;
    return false;
}

PyObject *pick_labels(PyObject *labels, const int *numbers, int count)
{
    PyObject *picked = PyList_New(count);
    for (int i = 0; picked && i < count; i++)
        PyList_SetItem(picked, i, Py_NewRef(PyTuple_GetItem(labels, numbers[i])));
    return picked;
}
