"""C and C++ projects as people keep them. In each, the first file is the entry point."""

from tests.arena.projects.players import c

DECK = {"h": "int deck(void);", "c": '#include "cards.h"\nint deck(void) { return 52; }'}
PLAYER = c('#include "cards.h"', "deck();")
COMPILER_ID = (
    'char const *info = "INFO:compiler[";\n#ifdef X\nvoid main() {}\n#else\nint main() {}\n#endif'
)
GTEST = "#include <gtest/gtest.h>\nTEST(a, b) {}"

ACCEPTED = {
    "CLion, with GoogleTest fetched": {
        "src/player.cpp": PLAYER,
        "src/cards.cpp": DECK["c"],
        "include/cards.h": DECK["h"],
        "tests/cards.cpp": GTEST,
        "tests/main.cpp": "#include <gtest/gtest.h>\nint main() { return RUN_ALL_TESTS(); }",
        "CMakeLists.txt": "find_package(GTest)\nfile(GLOB S src/*.cpp)\nadd_executable(bot ${S})",
        "cmake-build-debug/CMakeFiles/3.28/CompilerIdC/CMakeCCompilerId.c": COMPILER_ID,
        "cmake-build-debug/CMakeFiles/3.28/CompilerIdCXX/CMakeCXXCompilerId.cpp": COMPILER_ID,
        "cmake-build-debug/_deps/googletest-src/src/gtest.cc": '#include "gtest/internal.h"',
    },
    "CMake leaves an old copy out": {
        "player.cpp": PLAYER,
        "cards.cpp": DECK["c"],
        "cards_v1.cpp": DECK["c"],
        "cards.h": DECK["h"],
        "rival.cpp": c(),
        "CMakeLists.txt": "add_executable(bot player.cpp cards.cpp) # rival.cpp cards_v1.cpp",
    },
    "headers under src, one named as a standard one": {
        "src/main.cpp": c('#include <ctime>\n#include "kit/a.hpp"', "std::time(0); a();"),
        "src/kit/a.hpp": '#include "kit/b.hpp"\n#include <json/json.hpp>\nint a();',
        "src/kit/a.cpp": '#include "kit/a.hpp"\n#include "time.h"\nint a() { return B + J + T; }',
        "src/kit/b.hpp": "#define B 1",
        "src/time.h": "#define T 1",
        "third_party/json/single_include/json/json.hpp": "#define J 1",
        "third_party/json/tests/src/unit.cpp": '#include "doctest.h"',
        "third_party/json/docs/examples/at.cpp": "int main() {}",
    },
    "Make, with objects and a viewer": {
        "src/player.c": PLAYER,
        "src/cards.c": DECK["c"],
        "src/draw.c": "#include <SDL2/SDL.h>",
        "inc/cards.h": DECK["h"],
        "obj/cards.o": b"\x7fELF",
        "Makefile": "OBJS = player.o cards.o\nbot: $(OBJS)\n\t$(CC) -Iinc -o $@ $^",
    },
    "Visual Studio, with a project of tests": {
        "Frosty/Frosty.cpp": PLAYER,
        "Frosty/cards.cpp": DECK["c"],
        "Frosty/cards.h": DECK["h"],
        "Frosty/Scratch.cpp": "not code",
        "Frosty/Frosty.vcxproj": '<ClCompile Include="Frosty.cpp" />\r\n'
        '<ClCompile Include="cards.cpp" />',
        "Frosty/x64/Debug/Frosty.obj": b"\0",
        "UnitTest1/UnitTest1.cpp": '#include "CppUnitTest.h"',
        "Frosty.sln": "",
    },
    "a tool with a helper of its own": {
        "bot/main.cpp": PLAYER,
        "common/cards.cpp": DECK["c"] + "\n#ifdef SELF_TEST\nint main() {}\n#endif",
        "common/cards.h": DECK["h"],
        "viewer/viewer.cpp": "int main() {}",
        "viewer/window.cpp": "#include <SFML/Graphics.hpp>",
        "merge.py": "print(open('bot/main.cpp').read())",
    },
    "a contest's habits": {
        "solution.cpp": c('#include "stack.h"', "top<int>();", main="signed main()"),
        "stack.h": '#include "stack.cpp"',
        "stack.cpp": "template <class T> T top() { return 0; }\nint size;",
        "gen.cpp": "int main() { return 0; }",
    },
    "C++ with two C files": {
        "main.cpp": c('extern "C" int a(), b();', "a(); b();"),
        "vendor/a.c": "int a(void) { int new = 0; return new; }",
        "vendor/b.c": "int b(void) { int class = 0; return class; }",
    },
    "C with a C++ file": {
        "main.c": c("int a(void);", "a();"),
        "a.cpp": 'extern "C" int a() { try { throw 1; } catch (int n) { return n; } }',
    },
    "a helper in test/, beside a test": {
        "bot.c": c('#include "test/cards.h"', "deck();"),
        "test/cards.h": DECK["h"],
        "test/cards.c": DECK["c"],
        "test/check_cards.c": "#include <check.h>",
    },
    "bot.toml settles headers, files and macros": {
        "main.c": c("#include <depth.h>\n#if DEPTH + WIDTH != 5\n#error\n#endif"),
        "a/depth.h": "#define DEPTH 1",
        "b/c/depth.h": "#define DEPTH 2",
        "draft 2.c": "not code",
        "bot.toml": 'header_folders = ["b/c/"]\ndefines = ["WIDTH=3"]\nleave_out = ["draft*"]',
    },
}

REJECTED = {
    "CMakeLists.txt asks for Frostlib by find_package, but nothing is installed. This site has": {
        "main.cpp": c("#include <frostlib/all.hpp>"),
        "CMakeLists.txt": "find_package(Threads)\nfind_package(Frostlib REQUIRED)",
    },
    "windows.h is part of Windows": {"main.c": c("#include <windows.h>")},
    "The upload has Cards.h. On Linux": {"main.c": PLAYER, "Cards.h": DECK["h"]},
    "cards.h is made from cards.h.in": {"main.c": PLAYER, "cards.h.in": ""},
    "No file that was compiled defines deck": {"main.c": PLAYER, "cards.h": DECK["h"]},
    "say so in bot.toml, as in leave_out": {
        "main.c": PLAYER,
        "cards.h": DECK["h"],
        "cards.c": DECK["c"],
        "cards2.c": DECK["c"],
    },
    "src/cards.c:1:5: error": {
        "src/main.c": PLAYER,
        "src/cards.c": "int 1;",
        "include/cards.h": DECK["h"],
    },
    "the key 'exclude' is ignored. Did you mean `leave_out`?": {
        "main.c": c(),
        "draft.c": "not code",
        "bot.toml": 'exclude = ["draft.c"]',
    },
}
