// The network of arena/house/native/network.hpp again, in floating point, so that it can learn.

#pragma once

#include <cmath>
#include <cstdio>
#include <vector>

// Numbers, and the pulls on them since they last moved. They move by Adam's rule.
struct Weights {
    // In 256ths, MOST_FACTS of them must add up to less than 2^15.
    static constexpr float LARGEST = 1.99;

    std::vector<float> values, pulls, means, squares;
    int updates = 0;

    explicit Weights(int count) : values(count), pulls(count), means(count), squares(count) {}

    void update(float rate) {
        rate *= std::sqrt(1 - std::pow(0.998f, ++updates));
        for (std::size_t at = 0; at < values.size(); ++at) {
            means[at] += 0.1f * (pulls[at] - means[at]);
            squares[at] += 0.002f * (pulls[at] * pulls[at] - squares[at]);
            const float step = means[at] / (std::sqrt(squares[at]) + 0.02f) - 0.004f * values[at];
            values[at] = std::min(std::max(values[at] + rate * step, -LARGEST), LARGEST);
            pulls[at] = 0;
        }
    }
};

struct Learner {
    using Sums = std::array<float, WIDTH>;

    int last;  // where the output's row begins
    Weights weights;

    Learner(int facts, Random& random) : last(facts * WIDTH), weights(last + WIDTH) {
        for (float& weight : weights.values) weight = (random.below(2001) - 1000) / 12000.f;
    }

    Sums add(Sums sums, const Facts& facts) const {
        for (int fact : facts.numbers) {
            const float* row = &weights.values[fact * WIDTH];
            for (int unit = 0; unit < WIDTH; ++unit) sums[unit] += row[unit];
        }
        return sums;
    }

    float output(const Sums& sums) const {
        float total = 0;
        for (int unit = 0; unit < WIDTH; ++unit)
            total += std::max(sums[unit], 0.f) * weights.values[last + unit];
        return total;
    }

    // Returns the pull on each sum, which `credit` passes on to the facts that made it.
    Sums pull_output(const Sums sums, float pull) {
        Sums pulls;
        for (int unit = 0; unit < WIDTH; ++unit)
            pulls[unit] = (sums[unit] > 0) * pull * weights.values[last + unit];
        float* row = &weights.pulls[last];
        for (int unit = 0; unit < WIDTH; ++unit) row[unit] += pull * std::max(sums[unit], 0.f);
        return pulls;
    }

    void credit(const Facts& facts, const Sums pulls) {
        for (int fact : facts.numbers) {
            float* row = &weights.pulls[fact * WIDTH];
            for (int unit = 0; unit < WIDTH; ++unit) row[unit] += pulls[unit];
        }
    }

    void print(const char* name) const {
        std::printf("alignas(64) inline constexpr std::int16_t %s[][%d]{\n", name, WIDTH);
        for (std::size_t at = 0; at < weights.values.size(); ++at)
            std::printf("%s%ld%s", at % WIDTH ? "" : "{", std::lround(256 * weights.values[at]),
                        (at + 1) % WIDTH ? "," : "},\n");
        std::printf("};\n");
    }
};
