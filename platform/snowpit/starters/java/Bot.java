// A bot for {{title}}. RULES.md has the rules, the moves and every field of the view.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public class Bot {
    // From bot.toml. A parameter may differ from game to game, as it does under `snowpit tune`.
    static int enoughWords = 30;

    // Return one of the turn's "legal". Its "view" is all that your seat knows, as in
    //     turn.get("view").get("seat").integer()
    // and its "time_ms" is the CPU time that you have left in this game. System.err is your log.
    static String choose(Json turn, Random random) {
        // A first idea, for you to better: the move with the most words plays the most cards.
        List<String> longest = new ArrayList<>();
        int most = 0;
        for (Json move : turn.get("legal").items()) {
            int words = Math.min(move.text().split(" ").length, enoughWords);
            if (words > most) {
                most = words;
                longest.clear();
            }
            if (words == most) longest.add(move.text());
        }
        return longest.get(random.nextInt(longest.size()));
    }

    // One message a line. A process plays many games, and only a turn is answered.
    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        Random random = new Random();
        for (String line; (line = input.readLine()) != null; ) {
            Json message = Json.parse(line);
            String type = message.get("type").text();
            if (type.equals("start")) {
                // With the referee's seed, the same seed gives the same games.
                random.setSeed(message.get("bot_seed").integer());
                Json given = message.get("parameters").get("enough_words");
                if (!given.isNull()) enoughWords = given.integer();
            } else if (type.equals("turn")) {
                int id = message.get("id").integer();
                String move = Json.quote(choose(message, random));
                System.out.println("{\"id\":" + id + ",\"move\":" + move + "}");
                System.out.flush();
            }
        }
    }
}
