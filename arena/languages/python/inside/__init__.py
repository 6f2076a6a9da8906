"""Scripts that run inside the sandbox, where they can import only the standard library."""
