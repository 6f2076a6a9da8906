"""The process that stands over one program, on Linux: on this machine, or inside a container.

    worker ── launcher ── warden ── program      (native)
    worker ┄┄ engine ┄┄┄┄ warden ── program      (docker)

A warden takes an order (`messages`) and forks. The child gives up its powers (`confine`: rlimits,
capabilities, `landlock`, and a `seccomp` filter made from the `policy`) and becomes the program.
The warden stays outside as its parent (`process`). It holds the limits that the kernel has no
unprivileged way to hold (`limits`), on the bot's turn and off it, and when the worker is done, or
dead, it kills the program and removes its scratch folder.

This package uses the standard library alone, because it is sent into containers as it stands.
"""
