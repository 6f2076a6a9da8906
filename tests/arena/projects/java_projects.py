"""Java projects as people keep them. In each, the first file is the entry point."""

from tests.arena.projects.players import TINY_JAR, java

JUNIT = "import org.junit.jupiter.api.Test;\nclass PlanTest { @Test void plans() {} }"
GSON = """<project><dependencies>
  <dependency><groupId>junit</groupId><artifactId>junit</artifactId></dependency>
  <dependency>
    <groupId>com.google.code.gson</groupId>
    <artifactId>gson</artifactId>
  </dependency>
</dependencies></project>"""

ACCEPTED = {
    "Maven names one of two bots, and only a trainer needs a library": {
        "src/main/java/club/Careful.java": java("club.Careful", first="new Plan();"),
        "src/main/java/club/Greedy.java": java("club.Greedy"),
        "src/main/java/club/Plan.java": "package club;\nclass Plan {}",
        "src/main/java/club/Trainer.java": "package club;\nclass Trainer { org.nd4j.Array a; }",
        "src/main/java/module-info.java": "module club { requires org.nd4j; }",
        ".mvn/wrapper/MavenWrapperDownloader.java": "class M { static void main(String[] a) {} }",
        "target/classes/club/Plan.class": b"stale",
        "pom.xml": "<!-- <mainClass>club.Greedy</mainClass> -->\n"
        f"<exec.mainClass>\n  club.Careful\n</exec.mainClass>{GSON}",
    },
    "Gradle in Kotlin, with two modules and a wrapper": {
        "app/src/main/java/club/App.java": java(
            "club.App", "import club.core.*;", 'App.class.getResource("/" + Book.NAME).getPath();'
        ),
        "app/src/main/java/club/Replay.java": java("club.Replay"),
        "app/src/test/java/club/PlanTest.java": JUNIT,
        "app/build.gradle.kts": 'application { mainClass.set("club.App") }',
        "core/src/main/java/club/core/Book.java": "package club.core;\n"
        'public class Book { public static String NAME = "book.txt"; }',
        "core/src/main/resources/book.txt": "1",
        "gradle/wrapper/gradle-wrapper.jar": b"a pointer, where Git LFS was not installed",
        "app/build/reports/tests/test/js/report.js": "report();",
    },
    "Gradle in Groovy, with versions side by side": {
        "src/v2/RobotPlayer.java": java("v2.RobotPlayer"),
        "src/v1/RobotPlayer.java": java("v1.RobotPlayer", first="broken();"),
        "test/v1/PlanTest.java": JUNIT,
        "build.gradle": "jar { manifest { attributes 'Main-Class': 'v2.RobotPlayer' } }",
    },
    "Eclipse, with a resource among the sources, a jar and a copy": {
        "src/club/Player.java": java(
            "club.Player", first='tiny.Json.hi(); Player.class.getResource("book.txt").getPath();'
        ),
        "src/club/book.txt": "1",
        "src/club/Plan.java": "package club;\nclass Plan {}",
        "src/club/Plan - Copy.java": "package club;\nclass Plan {}",
        "src/club/Window.java": "package club;\nclass Window { static void main(String[] a) {} }",
        "bin/club/Player.class": b"stale",
        "My Libraries/tiny.jar": TINY_JAR,
        "doc/script.js": "loadScripts();",
    },
    "NetBeans, with a class that is loaded by a made-up name": {
        "src/com/test/Frosty.java": java("com.test.Frosty", first='Class.forName("ai.L" + 2);'),
        "src/ai/L2.java": "package ai;\nclass L2 {}",
        "test/PlanTest.java": JUNIT,
        "nbproject/project.properties": "main.class=com.test.Frosty\n",
        "dist/Frosty.jar": TINY_JAR,
    },
    "IntelliJ, where Main only starts the loop, and bot.toml adds a folder": {
        "src/Main.java": "class Main { public static void main(String[] a) throws Exception "
        '{ Main.class.getResource("/book.txt").getPath(); Loop.play(a); } }',
        "src/Loop.java": java("Loop", method="play"),
        "assets/book.txt": "1",
        "out/production/Frosty/Main.class": b"stale",
        "bot.toml": 'class_path = ["assets"]',
    },
}

REJECTED = {
    "pom.xml asks for com.google.code.gson:gson, but nothing is downloaded. Neither Java nor": {
        "src/main/java/Bot.java": java("Bot", "import com.google.gson.Gson;"),
        "src/test/java/PlanTest.java": JUNIT,
        "pom.xml": GSON,
    },
    "build.gradle asks for org.json:json": {
        "Bot.java": java("Bot", "import org.json.*;"),
        "build.gradle": "implementation group: 'org.json', name: 'json', version: '1'",
    },
    '"Bot.class" is compiled, and a bot is built here': {"Bot.class": b"\xca\xfe", "a.txt": ""},
}
