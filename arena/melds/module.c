/* The extension module, arena.melds._fast. */

#include "melds.h"

#define FASTCALL(function) {#function, (PyCFunction)(void (*)(void))function, METH_FASTCALL, NULL}

static PyMethodDef functions[] = {
    FASTCALL(climbing_classify),
    FASTCALL(climbing_beats),
    FASTCALL(climbing_playable),
    FASTCALL(shedding_classify),
    FASTCALL(shedding_fits),
    FASTCALL(shedding_playable),
    {NULL, NULL, 0, NULL},
};

static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_fast", .m_methods = functions};

PyMODINIT_FUNC PyInit__fast(void)
{
    number_climbing_melds();
    number_shedding_melds();
    return PyModuleDef_Init(&module);
}
