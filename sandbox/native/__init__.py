"""The `native` back end: Landlock, a seccomp allow-list and rlimits, with no daemon and no root.

The worker asks the `launcher` for a warden over a `channel`, naming the paths that the program
`grants`. After that it talks to the program through plain pipes and reads its CPU clock directly,
so the warden costs a move nothing.
"""
