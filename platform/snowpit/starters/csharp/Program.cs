// A bot for {{title}}. RULES.md has the rules, the moves and every field of the view.

using System.Text.Json.Nodes;

// One message a line. A process plays many games, and only a turn is answered.
var random = new Random();
JsonNode? parameters = null;
while (Console.ReadLine() is string line)
{
    var message = JsonNode.Parse(line)!;
    switch ((string?)message["type"])
    {
        case "start":
            // With the referee's seed, the same seed gives the same games.
            random = new Random((int)message["bot_seed"]!);
            // Those of bot.toml, which may differ from game to game.
            parameters = message["parameters"];
            break;
        case "turn":
            var move = Choose(message, parameters, random);
            var answer = new JsonObject { ["id"] = (int)message["id"]!, ["move"] = move };
            Console.WriteLine(answer.ToJsonString());
            break;
    }
}

// Return one of the turn's "legal". Its "view" is all that your seat knows, as in
//     (int)turn["view"]!["seat"]!
// and its "time_ms" is the CPU time that you have left in this game. Console.Error is your log.
static string Choose(JsonNode turn, JsonNode? parameters, Random random)
{
    // A first idea, for you to better: the move with the most words plays the most cards.
    var legal = turn["legal"]!.AsArray().Select(move => (string)move!).ToList();
    var enough = (int?)parameters?["enough_words"] ?? 30;
    int Words(string move) => Math.Min(move.Split(' ').Length, enough);
    var most = legal.Max(Words);
    var longest = legal.Where(move => Words(move) == most).ToList();
    return longest[random.Next(longest.Count)];
}
