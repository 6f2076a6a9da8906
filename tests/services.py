"""What a test does when something it needs is not on this machine."""

import os
import shutil

import pytest

_TOOLS = {
    "javascript": {"node": "nodejs"},
    "c": {"gcc": "gcc"},
    "cpp": {"g++": "g++"},
    "java": {"javac": "default-jdk-headless"},
    "rust": {"rustc": "rustc-web", "gcc": "gcc"},
    "go": {"go": "golang-go"},
    "csharp": {"dotnet": "the .NET SDK"},
    "typescript": {"esbuild": "esbuild", "node": "nodejs"},
}


def absent(reason):
    """Skip on a user's machine; fail in CI, where everything is meant to be installed."""
    if os.environ.get("CI"):
        pytest.fail(f"{reason} (CI must install it)")
    pytest.skip(reason)


def program(name, package):
    return shutil.which(name) or absent(f"{name} is not installed; it comes with {package}")


def tools_for(language):
    for name, package in _TOOLS.get(language, {}).items():
        program(name, package)
