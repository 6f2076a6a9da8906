// Alpha-beta over whole turns, for one seat, the hero. A step is one position judged.
//
// The judge is good enough to guide the search: a turn that it ranks low is searched less deeply,
// and one that it thinks hopeless not at all. Among three or four, the rivals are taken to be
// against the hero, but only in choosing among the few turns that suit them best.

#pragma once

#include <vector>

#include "judge.hpp"
#include "turns.hpp"

class Search {
public:
    static constexpr int BEYOND = 30000;  // any score

    Search(const Judge& judge, const Board& board, Bits standing, int hero, int steps)
        : judge(judge), board(board), hero(hero), is_duel(std::popcount(standing) == 2),
          table(std::bit_ceil(static_cast<unsigned>(std::min(steps / 16, 1 << 20)) + 1)) {}

    int steps_left = 0;

    // A score is odds in a duel, of which so many hundredths are trusted, and otherwise prospects.
    int prospects(int score, int trust = 100) const {
        return is_duel ? Judge::overall(board, 1, prospects_at(score * trust / 100)) : score;
    }

    static bool is_proven(int score) { return score >= WON || score <= -WON; }

    // The hero's score after its turn, or else something no higher than `best`. `rank` turns come
    // before this one, and the likeliest seemed better by `gap`.
    // It means nothing once the steps have run out.
    int score(const Position& position, int depth, int rank, int gap, int best) {
        return try_turn(position, true, depth, rank, gap, best, BEYOND);
    }

private:
    static constexpr int HOPE_A_DEPTH = 110;  // what a turn may gain on how it seems
    static constexpr int GAP_A_DEPTH = 200;   // a turn that seems so much worse loses one of depth
    static constexpr int DEPTH_FOR_ALL = 4;   // from where unlikely turns are tried
    static constexpr int TURNS_OF_A_RIVAL = 3;  // among three or four

    enum class Bound : std::uint8_t { None, AtMost, AtLeast, Exact };

    struct Entry {
        std::uint32_t check = 0;
        std::int16_t score = 0;
        std::int8_t depth = 0;
        Bound bound = Bound::None;
        Turn best;
    };

    struct Candidate {
        Turn turn;
        int score;
    };

    const Judge& judge;
    const Board& board;
    const int hero;
    const bool is_duel;
    std::vector<Entry> table;
    std::vector<Candidate> candidates;  // a stack, with those of each position on the path

    int judged(const Position& position, int seat) {
        --steps_left;
        return is_duel ? judge.odds(board, position, seat) : judge.prospects(board, position, seat);
    }

    bool has_ended(const Position& position) const {
        return position.is_over() || !has(position.standing, hero);
    }

    // The score for the hero, or else for its rivals.
    int score_for(bool heros, const Position& position, int depth, int alpha, int beta) {
        if (has_ended(position) || (depth <= 0 && !position.only_field_left))
            return heros ? judged(position, hero) : -judged(position, hero);
        if ((position.mover == hero) == heros) return search(position, depth, alpha, beta);
        return -search(position, depth, -beta, -alpha);
    }

    // All but the first must show, in a narrow and shallow search, that they deserve a full one.
    int try_turn(const Position& next, bool heros, int depth, int rank, int gap, int alpha,
                 int beta) {
        if (rank > 0) {
            const int late = std::bit_width(0u + rank) * std::bit_width(0u + depth) / 4;
            const int less = std::min(late + gap / GAP_A_DEPTH, depth - 1);
            int score = score_for(heros, next, depth - 1 - less, alpha, alpha + 1);
            if (score > alpha && less > 0)
                score = score_for(heros, next, depth - 1, alpha, alpha + 1);
            if (score <= alpha || score >= beta) return score;
        }
        return score_for(heros, next, depth - 1, alpha, beta);
    }

    // The score for whoever is to move.
    int search(const Position& position, int depth, int alpha, int beta) {
        if (--steps_left < 0) return 0;
        const std::uint64_t key = position.key();
        Entry& slot = table[key & (table.size() - 1)];
        const Entry known = slot.check == key >> 32 ? slot : Entry{};
        if (known.depth >= depth && settles(known, alpha, beta)) return known.score;

        const bool picks_any = is_duel || position.mover == hero;
        const Candidate best = depth <= 1 && picks_any
                                   ? best_by_the_judge(position, beta)
                                   : best_by_search(position, depth, alpha, beta, known);
        if (steps_left < 0) return 0;
        const Bound bound = best.score >= beta    ? Bound::AtLeast
                            : best.score <= alpha ? Bound::AtMost
                                                  : Bound::Exact;
        slot = {static_cast<std::uint32_t>(key >> 32), static_cast<std::int16_t>(best.score),
                static_cast<std::int8_t>(depth), bound, best.turn};
        return best.score;
    }

    static bool settles(const Entry& known, int alpha, int beta) {
        return known.bound == Bound::Exact ||
               (known.bound == Bound::AtLeast && known.score >= beta) ||
               (known.bound == Bound::AtMost && known.score <= alpha);
    }

    Candidate best_by_the_judge(const Position& position, int beta) {
        Candidate best{{}, -BEYOND};
        Turns(board, position, Breadth::Likely).any([&](Turn turn, const Position& next) {
            if (const int score = judged(next, position.mover); score > best.score)
                best = {turn, score};
            return best.score >= beta;
        });
        return best;
    }

    Candidate best_by_search(const Position& position, int depth, int alpha, int beta,
                             const Entry& known) {
        const bool heros = position.mover == hero, picks_any = is_duel || heros;
        const bool has_hint =
            picks_any && known.bound != Bound::None && is_open(position, known.best);
        Candidate best{known.best, -BEYOND};
        if (has_hint) {
            best.score = score_for(heros, position.after(known.best), depth - 1, alpha, beta);
            if (best.score >= beta) return best;
        }

        const std::size_t first = candidates.size();
        const Breadth breadth = depth >= DEPTH_FOR_ALL ? Breadth::All : Breadth::Likely;
        Turns(board, position, breadth).any([&](Turn turn, const Position& next) {
            if (!has_hint || turn != known.best)
                candidates.push_back({turn, judged(next, position.mover)});
            return false;
        });

        int top = -BEYOND;
        for (int rank = has_hint; candidates.size() > first && best.score < beta; ++rank) {
            if (!picks_any && rank == TURNS_OF_A_RIVAL) break;
            const auto [turn, seems] = take_best(first);
            const int floor = std::max(alpha, best.score),
                      hope = seems + HOPE_A_DEPTH * (depth - 1);
            if (picks_any && rank > 0 && hope <= floor && !is_proven(floor)) {
                best.score = std::max(best.score, hope);
                break;
            }
            top = std::max(top, seems);
            const int gap = picks_any ? top - seems : 0;
            const int score = try_turn(position.after(turn), heros, depth, rank, gap, floor, beta);
            if (score > best.score) best = {turn, score};
        }
        candidates.resize(first);
        return best;
    }

    // Two positions may share a key, so a turn from the table is not taken on trust.
    static bool is_open(const Position& position, Turn turn) {
        const Side& own = position.sides[position.mover];
        return has(own.kinds(), turn.snowman) && own.coins >= turn.fare + (turn.field != NOWHERE) &&
               (!turn.victim || (turn.owner != position.mover &&
                                 has(position.sides[turn.owner].kinds(), turn.victim)));
    }

    Candidate take_best(std::size_t first) {
        const auto by_score = [](const Candidate& a, const Candidate& b) {
            return a.score < b.score;
        };
        const auto best = std::max_element(candidates.begin() + first, candidates.end(), by_score);
        const Candidate taken = *best;
        *best = candidates.back();
        candidates.pop_back();
        return taken;
    }
};
