"""Bots that write beside themselves, as other competitions' starter kits do."""

import sqlite3
from contextlib import closing

import pytest

from arena.local.bots import Setting, prepared
from arena.referee.player import Allowance
from arena.trial import run_trial
from sandbox import Cause, Ending
from tests.arena.languages import bots

PLAYS = """
import json, sys
for line in sys.stdin:
    m = json.loads(line)
    if m["type"] == "turn":
        print(json.dumps({"id": m["id"], "move": m["legal"][0]}), flush=True)
"""
OPENINGS = {
    "a log file": "import logging; logging.basicConfig(filename='bot.log', filemode='w')",
    "sqlite": "import sqlite3; sqlite3.connect('book.db').execute('select * from book').fetchall()",
    "a folder that must be new": "import os; os.mkdir('logs')",
}

# Each adds to the log that it came with, copies and moves it, and prints the result.
WRITERS = {
    "javascript": {
        "bot.js": """
            const fs = require("fs");
            fs.appendFileSync(__dirname + "/logs/bot.log", " new");
            fs.mkdirSync("saved");
            fs.copyFileSync("logs/bot.log", "draft");
            fs.renameSync("draft", "saved/log");
            console.log(fs.readFileSync("saved/log", "utf8"));
        """
    },
    "cpp": {
        "bot.cpp": """
            #include <filesystem>
            #include <fstream>
            #include <iostream>
            namespace fs = std::filesystem;
            int main() {
                std::ofstream("logs/bot.log", std::ios::app) << " new";
                fs::create_directory("saved");
                fs::copy_file("logs/bot.log", "draft");
                fs::rename("draft", "saved/log");
                std::cout << std::ifstream("saved/log").rdbuf() << std::endl;
            }
        """
    },
    "java": {
        "Bot.java": """
            import java.nio.file.*;
            import java.util.logging.*;
            public class Bot {
                public static void main(String[] args) throws Exception {
                    var handler = new FileHandler("logs/bot.log", true);
                    handler.setFormatter(new Formatter() {
                        public String format(LogRecord record) { return record.getMessage(); }
                    });
                    handler.publish(new LogRecord(Level.INFO, " new"));
                    handler.close();
                    Path draft = Files.createTempFile("draft", null);
                    Files.copy(Path.of("logs/bot.log"), draft, StandardCopyOption.REPLACE_EXISTING);
                    Files.move(draft, Files.createDirectory(Path.of("saved")).resolve("log"));
                    System.out.println(Files.readString(Path.of("saved/log")));
                }
            }
        """
    },
}


@pytest.mark.parametrize("opening", OPENINGS)
def test_a_python_bot_that_writes_passes_its_trial(any_box, tmp_path, monkeypatch, opening):
    (upload := tmp_path / "upload").mkdir()
    (upload / "bot.py").write_text(OPENINGS[opening] + PLAYS)
    with closing(sqlite3.connect(upload / "book.db")) as book:
        book.execute("create table book (move)")
    setting = Setting("melding-snow", "standard", Allowance(), any_box.name)
    monkeypatch.setattr(Setting, "sandbox", any_box)
    with prepared([str(upload)], setting) as (bot,):
        assert run_trial(setting.game, "standard", 2, setting.player(bot), "seed").reason is None


@pytest.mark.parametrize("language", WRITERS)
def test_each_language_writes_in_its_own_way(box, needs, tmp_path, language):
    needs(box, language)
    result = bots.run(box, tmp_path, language, WRITERS[language] | {"logs/bot.log": "stale"})
    assert (result.output, result.ending) == ("stale new\n", Ending(Cause.EXITED))
    assert (tmp_path / "moved/logs/bot.log").read_text() == "stale"
