"""The `docker` back end: a container for each program, with a warden inside.

The engine may be on another machine, so nothing is mounted and no pid is ever seen. Everything
goes as `frames` over the container's standard streams: first the `supervisor`'s own code and the
program's `files`, then the program's input one way, and its output and its clock the other.
"""
