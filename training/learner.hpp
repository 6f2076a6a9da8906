// The network of arena/house/native/network.hpp again, in floating point, so that it can learn.

#pragma once

#include <cmath>
#include <cstdio>
#include <vector>

#include "features.hpp"

// Eight numbers that the processor works on at once. Compilers do not find this for themselves.
using Eight = float __attribute__((vector_size(32)));

inline Eight at_least(Eight numbers, float least) { return numbers > least ? numbers : least; }

// Numbers, and the pulls on them since they last moved. They move by Adam's rule.
class Weights {
public:
    std::vector<Eight> values, pulls;

    explicit Weights(int eights) : values(eights), pulls(eights), means(eights), squares(eights) {}

    float value(int place) const { return values[place / 8][place % 8]; }
    void set(int place, float to) { values[place / 8][place % 8] = to; }
    void pull(int place, float by) { pulls[place / 8][place % 8] += by; }

    void update(float rate) {
        rate *= std::sqrt(1 - std::pow(0.998f, ++updates));
        for (std::size_t at = 0; at < values.size(); ++at) {
            means[at] += 0.1f * (pulls[at] - means[at]);
            squares[at] += 0.002f * (pulls[at] * pulls[at] - squares[at]);
            Eight usual;
            for (int lane = 0; lane < 8; ++lane) usual[lane] = std::sqrt(squares[at][lane]);
            const Eight step = means[at] / (usual + 0.02f) - FORGETTING * values[at];
            values[at] = -at_least(-at_least(values[at] + rate * step, -LARGEST), -LARGEST);
            pulls[at] = Eight{};
        }
    }

private:
    // In 256ths, MOST_FACTS of the largest must add up to less than 2^15.
    static constexpr float LARGEST = 1.99, FORGETTING = 0.004;

    std::vector<Eight> means, squares;
    int updates = 0;
};

template <int WIDTH>
struct Learner {
    static constexpr int EIGHTS = WIDTH / 8;
    using Sums = std::array<Eight, EIGHTS>;

    int last;  // where the output's row begins
    Weights weights;

    Learner(int facts, Random& random) : last(facts * EIGHTS), weights(last + EIGHTS) {
        for (Eight& eight : weights.values)
            for (int lane = 0; lane < 8; ++lane)
                eight[lane] = (random.below(2001) - 1000) / 12000.f;
    }

    template <int Rows>
    void load(const std::int16_t (&rows)[Rows][WIDTH]) {
        for (int row = 0; row < Rows; ++row)
            for (int unit = 0; unit < WIDTH; ++unit)
                weights.set((row == Rows - 1 ? last / EIGHTS : row) * WIDTH + unit,
                            rows[row][unit] / 256.f);
    }

    Sums add(const Sums& start, const Facts& facts) const {
        Sums sums = start;
        for (int fact : facts.numbers) {
            const Eight* row = &weights.values[fact * EIGHTS];
#pragma GCC unroll 16
            for (int at = 0; at < EIGHTS; ++at) sums[at] += row[at];
        }
        return sums;
    }

    float output(const Sums& sums) const {
        Eight totals{};
        for (int at = 0; at < EIGHTS; ++at)
            totals += at_least(sums[at], 0) * weights.values[last + at];
        float total = 0;
        for (int lane = 0; lane < 8; ++lane) total += totals[lane];
        return total;
    }

    // Returns the pull on each sum, which `credit` passes on to the facts that made it.
    Sums pull_output(const Sums& sums, float pull) {
        Sums pulls;
        for (int at = 0; at < EIGHTS; ++at) {
            pulls[at] = sums[at] > 0 ? pull * weights.values[last + at] : 0;
            weights.pulls[last + at] += pull * at_least(sums[at], 0);
        }
        return pulls;
    }

    void credit(const Facts& facts, const Sums pulls) {
        Eight* const rows = weights.pulls.data();
        for (int fact : facts.numbers) {
            met[fact] = true;
#pragma GCC unroll 16
            for (int at = 0; at < EIGHTS; ++at) rows[fact * EIGHTS + at] += pulls[at];
        }
    }

    // The row of a fact that was never met is left empty.
    void print(const char* name) const {
        std::printf("alignas(64) inline constexpr std::int16_t %s[][%d]{\n", name, WIDTH);
        for (int row = 0; row <= last / EIGHTS; ++row) {
            std::printf("{");
            for (int unit = 0; unit < WIDTH && (row == last / EIGHTS || met[row]); ++unit)
                std::printf("%s%ld", unit ? "," : "",
                            std::lround(256 * weights.value(row * WIDTH + unit)));
            std::printf("},\n");
        }
        std::printf("};\n");
    }

private:
    std::vector<int> met = std::vector<int>(last / EIGHTS);
};
