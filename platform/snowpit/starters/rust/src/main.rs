//! A bot for {{title}}. RULES.md has the rules, the moves and every field of the view.

mod json;

use json::Json;

/// Return one of `turn["legal"]`. `turn["view"]` is all that your seat knows, as in
/// `turn["view"]["seat"].integer()`, and `turn["time_ms"]` is the CPU time that you have left in
/// this game. `eprintln!` writes to your log.
fn choose(turn: &Json, enough_words: usize, random: &mut Random) -> String {
    // A first idea, for you to better: the move with the most words plays the most cards.
    let words = |text: &str| text.split(' ').count().min(enough_words);
    let mut moves: Vec<&str> = turn["legal"].items().iter().map(Json::text).collect();
    let most = moves.iter().map(|text| words(text)).max().unwrap();
    moves.retain(|text| words(text) == most);
    moves[random.below(moves.len())].to_string()
}

/// Random numbers from the referee's seed, so that the same seed gives the same games.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1);
        (((self.0 >> 32) * limit as u64) >> 32) as usize
    }
}

// One message a line. A process plays many games, and only a turn is answered.
fn main() {
    let mut random = Random(0);
    let mut enough_words = 30;
    for line in std::io::stdin().lines() {
        let message = Json::parse(&line.unwrap());
        match message["type"].text() {
            "start" => {
                random = Random(message["bot_seed"].integer() as u64);
                // From bot.toml. A parameter may differ from game to game, as under `snowpit tune`.
                let given = &message["parameters"]["enough_words"];
                if !given.is_null() {
                    enough_words = given.integer() as usize;
                }
            }
            "turn" => {
                let id = message["id"].integer();
                let chosen = json::quote(&choose(&message, enough_words, &mut random));
                println!(r#"{{"id":{id},"move":{chosen}}}"#);
            }
            _ => {}
        }
    }
}
