"""Tools as version managers and npm install them, behind a stand-in that no sandbox can run."""

import os
import shutil
from pathlib import Path

import pytest

from arena.languages import self_test


def put_first_on_the_path(script, text, monkeypatch):
    script.parent.mkdir(parents=True)
    script.write_text(f"#!/bin/sh\n{text}\n")
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{script.parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize(("language", "tool"), [("rust", "rustc"), ("go", "go")])
def test_a_version_managers_shim(native, needs, tmp_path, monkeypatch, language, tool):
    needs(native, language)
    (tmp_path / "chosen").write_text(shutil.which(tool))
    shim = f'exec "$(cat {tmp_path}/chosen)" "$@"'
    put_first_on_the_path(tmp_path / "shims" / tool, shim, monkeypatch)
    assert self_test(native, [language])[0].problem is None


def test_a_shim_with_no_toolchain_says_so_in_its_own_words(native, tmp_path, monkeypatch):
    shim = "echo 'no default is configured' >&2; exit 1"
    put_first_on_the_path(tmp_path / "shims/rustc", shim, monkeypatch)
    assert "does not run: no default is configured" in self_test(native, ["rust"])[0].problem


@pytest.mark.parametrize("home", ["node_modules", "node_modules/esbuild/node_modules"])
def test_npms_script_for_esbuild(native, needs, tmp_path, monkeypatch, home):
    needs(native, "typescript")
    real = tmp_path / home / "@esbuild/linux-x64/bin/esbuild"
    real.parent.mkdir(parents=True)
    shutil.copy(Path(shutil.which("esbuild")), real)
    put_first_on_the_path(tmp_path / "node_modules/esbuild/bin/esbuild", "exit 1", monkeypatch)
    assert self_test(native, ["typescript"])[0].problem is None
