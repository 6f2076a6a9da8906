// What the referee sends in {{title}}.

export type Message = Start | Turn | End;

export interface Start {
  type: "start";
  game: string;
  variant: string;
  players: number;
  seat: number;
  bot_seed: number;
  /** Absent if bot.toml declares none. */
  parameters?: Values;
}

export type Values = Record<string, number>;

export interface Turn {
  type: "turn";
  id: number;
  /** The CPU time that you have left in this game. */
  time_ms: number;
  legal: string[];
  /** All that your seat knows. */
  view: View;
  /** What your seat has seen happen since its last message. */
  events: Event[];
}

export interface End {
  type: "end";
  scores: number[];
  ranks: number[];
  events: Event[];
}

{{typescript}}
