// A bot for {{title}}. RULES.md has the rules, the moves and every field of the view.
package main

import (
	"encoding/json"
	"io"
	"log"
	"math/rand"
	"os"
	"strings"
)

// parameters are those of bot.toml. They may differ from game to game, as under `snowpit tune`.
var parameters = map[string]float64{"enough_words": 30}

// Message is a line from the referee. TimeMs is the CPU time that you have left in this game.
type Message struct {
	Type    string   `json:"type"`
	BotSeed int64    `json:"bot_seed"`
	ID      int      `json:"id"`
	TimeMs  int      `json:"time_ms"`
	Legal   []string `json:"legal"`
	View    View     `json:"view"`
	Events  []any    `json:"events"`

	Parameters map[string]float64 `json:"parameters"`
}

// choose returns one of turn.Legal. turn.View is all that your seat knows, and log.Println
// writes to your log.
func choose(turn Message, random *rand.Rand) string {
	// A first idea, for you to better: the move with the most words plays the most cards.
	var longest []string
	most := 0
	for _, move := range turn.Legal {
		words := len(strings.SplitN(move, " ", int(parameters["enough_words"])))
		if words > most {
			most, longest = words, nil
		}
		if words == most {
			longest = append(longest, move)
		}
	}
	return longest[random.Intn(len(longest))]
}

// One message a line. A process plays many games, and only a turn is answered.
func main() {
	input, output := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	random := rand.New(rand.NewSource(0))
	for {
		var message Message
		if err := input.Decode(&message); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		switch message.Type {
		case "start":
			// With the referee's seed, the same seed gives the same games.
			random.Seed(message.BotSeed)
			for name, value := range message.Parameters {
				parameters[name] = value
			}
		case "turn":
			output.Encode(map[string]any{"id": message.ID, "move": choose(message, random)})
		}
	}
}
