// Makes a Python module, `_master`, of one game's master.cpp. Other threads run while it thinks.

#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include "master.hpp"

namespace {

// False if the work threw, which is then raised in Python.
bool without_the_lock(auto work) {
    PyThreadState* const thread = PyEval_SaveThread();
    try {
        work();
    } catch (const std::exception& error) {
        PyEval_RestoreThread(thread);
        PyErr_SetString(PyExc_ValueError, error.what());
        return false;
    }
    PyEval_RestoreThread(thread);
    return true;
}

PyObject* call_choose(PyObject*, PyObject* arguments) {
    const char* view;
    unsigned long long seed;
    int steps;
    if (!PyArg_ParseTuple(arguments, "yKi", &view, &seed, &steps)) return nullptr;
    Random random(seed);
    std::string move;
    if (!without_the_lock([&] { move = choose(Json::parse(view), random, steps); })) return nullptr;
    return PyUnicode_FromString(move.c_str());
}

PyObject* call_weigh(PyObject*, PyObject* arguments) {
    const char *view, *played;
    unsigned long long seed;
    int steps;
    if (!PyArg_ParseTuple(arguments, "ysKi", &view, &played, &seed, &steps)) return nullptr;
    Random random(seed);
    Weighing found{};
    if (!without_the_lock([&] { found = weigh(Json::parse(view), played, random, steps); }))
        return nullptr;
    const double all = ALL_PAIRINGS;
    return Py_BuildValue("sddd", found.best.c_str(), found.after_best / all,
                         found.after_played / all, found.error / all);
}

PyMethodDef methods[] = {
    {"choose", call_choose, METH_VARARGS, "(view, seed, steps) -> move"},
    {"weigh", call_weigh, METH_VARARGS, "(view, played, seed, steps) -> a Weighing's fields"},
    {},
};

PyModuleDef definition{PyModuleDef_HEAD_INIT, "_master", nullptr, 0, methods};

}  // namespace

PyMODINIT_FUNC PyInit__master() { return PyModule_Create(&definition); }
