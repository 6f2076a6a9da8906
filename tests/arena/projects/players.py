"""The least bot in each language, to put inside a project. Each plays the first legal move."""

import json
from pathlib import Path

CASES = Path(__file__).with_name("cases")
TINY_JAR = (CASES / "java-with-a-jar/lib/tiny-1.0.jar").read_bytes()
"""It has `tiny.Json.hi()`."""


def python(top="", end="main()"):
    return f"""{top}
import json, sys

def main():
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "turn":
            print(json.dumps({{"id": message["id"], "move": message["legal"][0]}}), flush=True)

{end}
"""


GUARD = 'if __name__ == "__main__":\n    main()'


def node(top="", end="main();", readline='const readline = require("readline");'):
    return f"""{top}
{readline}
function main() {{
  readline.createInterface({{ input: process.stdin }}).on("line", (line) => {{
    const message = JSON.parse(line);
    if (message.type === "turn")
      console.log(JSON.stringify({{ id: message.id, move: message.legal[0] }}));
  }});
}}
{end}
"""


def module(top="", end="main();"):
    return node(top, end, 'import readline from "node:readline";')


def c(top="", first="", main="int main(void)"):
    """It is C++ too."""
    return rf"""{top}
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static char line[1 << 16];
{main} {{
  {first}
  while (fgets(line, sizeof line, stdin)) {{
    if (!strstr(line, "\"type\":\"turn\"")) continue;
    int id = atoi(strstr(line, "\"id\":") + 5);
    char *move = strstr(line, "\"legal\":[\"") + 10;
    *strchr(move, '"') = 0;
    printf("{{\"id\":%d,\"move\":\"%s\"}}\n", id, move);
    fflush(stdout);
  }}
  return 0;
}}
"""


def java(name, top="", first="", method="main"):
    package, _, name = name.rpartition(".")
    return rf"""{f"package {package};" if package else ""}
{top}
public class {name} {{
  public static void {method}(String[] args) throws Exception {{
    {first}
    var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
    for (String line; (line = in.readLine()) != null; ) {{
      if (!line.contains("\"type\":\"turn\"")) continue;
      int a = line.indexOf("\"id\":") + 5, b = line.indexOf("\"legal\":[\"") + 10;
      System.out.println("{{\"id\":" + line.substring(a, line.indexOf(',', a))
          + ",\"move\":\"" + line.substring(b, line.indexOf('"', b)) + "\"}}");
    }}
  }}
}}
"""


def package_json(**keys):
    return json.dumps({"name": "frosty", **keys})
