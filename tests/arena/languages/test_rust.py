"""Cargo's projects, as their authors keep them."""

import pytest

from tests.arena.languages.whole_projects import outcome, refusal, taken_in

BROKEN = "fn main() { this does not compile }"
MAIN = "fn main() {}"


def package(name, more="", edition="2021"):
    return f'[package]\nname = "{name}"\nversion = "1.2.3"\nedition = "{edition}"\n{more}'


def test_a_package_with_a_library_tests_and_build_output(native, tmp_path):
    files = {
        "Cargo.toml": package(
            "frost-bot",
            """
            [dependencies]
            plotters = "0.3"
            [dev-dependencies]
            criterion = "0.5"
            [features]
            default = ["deep"]
            deep = []
            noisy = []
            """,
            edition="2024",
        ),
        "rust-toolchain.toml": '[toolchain]\nchannel = "1.0.0"',
        "build.rs": 'fn main() { std::fs::write("src/ran", "").unwrap(); }',
        "src/main.rs": """
            #![deny(warnings)]
            mod io;
            fn unused() {}
            fn main() {
                let data = concat!(env!("CARGO_MANIFEST_DIR"), "/data/book.txt");
                let (name, minor) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION_MINOR"));
                let read = std::fs::read_to_string(data).unwrap();
                println!("{name} {minor} {} {} {read}", frost_bot::search::DEPTH, io::BOOK);
            }
        """,
        "src/io/mod.rs": 'pub const BOOK: &str = include_str!("../../data/book.txt");',
        "src/lib.rs": "pub mod search;\n#[cfg(test)] mod tests { use criterion; }",
        "src/search.rs": """
            #[cfg(all(feature = "deep", not(feature = "noisy")))]
            pub const DEPTH: u8 = 9;
        """,
        "data/book.txt": "e4",
        "src/bin/plot.rs": "use plotters; fn main() {}",
        **dict.fromkeys(("examples/demo.rs", "tests/main.rs", "benches/speed.rs"), BROKEN),
        "scripts/plot.py": "import matplotlib",
        "target/debug/build/x-1/out/main.rs": BROKEN,
        "target/doc/static.files/main.js": "window.onload = 1",
    }
    assert outcome(native, tmp_path, files) == ("src/main.rs", "frost-bot 2 9 e4 e4")
    assert not (tmp_path / "moved/src/ran").exists()
    assert not (tmp_path / "moved/target/debug").exists()


def test_a_workspace_with_its_own_crates_and_vendored_ones(box, tmp_path):
    files = {
        "Cargo.toml": """
            [workspace]
            members = ["crates/*"]
            default-members = ["crates/player"]
            [workspace.package]
            edition = "2021"
            version = "0.4.0"
            [workspace.dependencies]
            rules = { package = "snow-rules", path = "crates/rules", default-features = false }
        """,
        "crates/player/Cargo.toml": """
            [package]
            name = "player"
            edition.workspace = true
            version.workspace = true
            [dependencies]
            rules = { workspace = true, features = ["lucky"] }
            dice = "2"
            [target.'cfg(windows)'.dependencies]
            winapi = "0.3"
        """,
        "crates/player/src/main.rs": """
            fn main() { println!("{} {} {}", env!("CARGO_PKG_VERSION"), rules::ROLL, dice::ROLL); }
        """,
        "crates/arena/Cargo.toml": package("arena"),
        "crates/arena/src/main.rs": BROKEN,
        "crates/rules/Cargo.toml": package(
            "snow-rules",
            """
            [lib]
            path = "rules.rs"
            [dependencies]
            dice = { version = "0.9", optional = true }
            serde = { version = "1", optional = true }
            [features]
            default = ["serde"]
            lucky = ["dice?/loaded", "dep:dice", "serde?/std"]
            """,
        ),
        "crates/rules/rules.rs": '#[cfg(feature = "serde")] use serde;\npub use dice::ROLL;',
        "vendor/dice/Cargo.toml": '[package]\nname = "dice"\nversion = "2.1.0"',
        "vendor/dice/src/lib.rs": "pub const ROLL: u8 = { let async = 2; async };",
        "vendor/dice/src/main.rs": BROKEN,
        "vendor/dice-0.9.1/Cargo.toml": """
            package = { name = "dice", version = "0.9.1" }
            features = { loaded = [] }
        """,
        "vendor/dice-0.9.1/src/lib.rs": '#[cfg(feature = "loaded")] pub const ROLL: u8 = 6;',
    }
    assert outcome(box, tmp_path, files) == ("crates/player/src/main.rs", "0.4.0 6 2")


@pytest.mark.parametrize(
    ("more", "programs", "entry"),
    [
        ("", ["src/main.rs", "src/bin/train.rs"], "src/main.rs"),
        ("", ["src/main.rs", "src/bin/bot.rs"], "src/bin/bot.rs"),
        ("", ["src/bin/a.rs", "src/bin/frost/main.rs"], "src/bin/frost/main.rs"),
        ('default-run = "b"', ["src/main.rs", "src/bin/b.rs"], "src/bin/b.rs"),
        ('[[bin]]\nname = "x"\npath = "app/x.rs"', ["build.rs", "app/x.rs"], "app/x.rs"),
        ("", ["examples/main.rs", "src/bin/play.rs"], "src/bin/play.rs"),
    ],
)
def test_the_manifest_chooses_among_programs(tmp_path, more, programs, entry):
    files = {"Cargo.toml": package("frost", more), **dict.fromkeys(programs, MAIN)}
    assert taken_in(tmp_path, files).entry == entry


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (
            {
                "Cargo.toml": package("a", '[dependencies]\nserde-json = "1"\nrand = "0.8"'),
                "src/main.rs": "fn main() { serde_json::go(); }",
            },
            "Cargo.toml needs the crate `serde-json`, which is not in the upload. Nothing is down",
        ),
        ({"bot.rs": "use rand::Rng; fn main() {}"}, "If `rand` is a crate, it is not in the"),
        (
            {
                "Cargo.toml": package("a", '[dependencies]\nrules = { path = "../rules" }'),
                "src/main.rs": "use rules::*; fn main() {}",
            },
            "upload the folder that holds both",
        ),
        (
            {
                "Cargo.toml": package("a"),
                "build.rs": MAIN,
                "src/main.rs": 'include!(concat!(env!("OUT_DIR"), "/x.rs")); fn main() {}',
            },
            "build.rs was not run",
        ),
        (
            {
                "Cargo.toml": package("a", '[dependencies]\nmagic = { path = "magic" }'),
                "src/main.rs": "#[derive(magic::Magic)] struct A; fn main() {}",
                "magic/Cargo.toml": package("magic", "[lib]\nproc-macro = true"),
                "magic/src/lib.rs": "",
            },
            "`magic` is a procedural macro",
        ),
        (
            {
                "Cargo.toml": package("a"),
                "src/main.rs": "use a::b; fn main() {}",
                "src/lib.rs": "?",
            },
            "--> src/lib.rs:1:1",
        ),
        ({"Cargo.toml": "[package", "src/main.rs": MAIN}, "Cargo.toml is not valid TOML"),
        (
            {"Cargo.toml": '[package]\nname = "a"\nedition.workspace = true', "src/main.rs": MAIN},
            "its workspace is not in the upload",
        ),
    ],
)
def test_what_cannot_be_built_is_named_with_the_way_out(native, tmp_path, files, said):
    assert said in refusal(native, tmp_path, files)


def test_a_panic_names_its_line_and_its_callers(native, tmp_path):
    code = "#[inline(never)] fn think() {\n  None::<u8>.unwrap();\n}\nfn main() { think() }"
    _, said = outcome(native, tmp_path, {"Cargo.toml": package("a"), "src/main.rs": code})
    assert "src/main.rs:2:14" in said
    assert "a::think" in said
