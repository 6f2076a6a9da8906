// A network in floating point, which learns from examples by RMSProp.

#pragma once

#include <cmath>
#include <memory>
#include <ostream>
#include <utility>
#include <vector>

#include "master/judge.hpp"

template <class Net>
class Learner {
public:
    struct Example {
        Features<Net::SIDES> rows;
        float target;  // the chance of winning a pairing
    };

    const std::unique_ptr<Net> rounded = std::make_unique<Net>();

    explicit Learner(Random& random) : rows(Net::ROWS) {
        for (Row& row : rows)
            for (float& weight : row.weights)
                weight = (random.below(2001) - 800) * 0.0001f / Net::SIDES;
        for (int unit = 0; unit < Net::WIDTH; ++unit) output.weights[unit] = unit % 2 ? 1 : -1;
        round();
    }

    void remember(const Board& board, const Position& position, int seat, float target) {
        const Example example{features<Net::SIDES>(board, position, seat), target};
        for (int row : example.rows) rows[row].met = true;
        if (examples.size() < MEMORY) examples.push_back(example);
        else examples[seen % MEMORY] = example;
        ++seen, ++fresh;
    }

    // Studies some old examples for each new one. Returns the root of the mean squared error.
    double study(int repeats, float rate, Random& random) {
        const int count = repeats * std::exchange(fresh, 0);
        double squares = 0;
        for (int done = 0; done < count; ++done)
            squares += std::pow(learn(examples[random.below(examples.size())], rate), 2);
        round();
        return std::sqrt(squares / std::max(count, 1));
    }

    void write(std::ostream& out, const char* declaration) const {
        const auto line = [&](const auto& numbers) {
            for (int unit = 0; unit < Net::WIDTH; ++unit)
                out << (unit ? "," : "{") << numbers[unit];
            out << "},\n";
        };
        out << "\nconstexpr " << declaration << "{\n";
        line(rounded->output);
        out << "{\n";
        for (int row = 0; row < Net::ROWS; ++row)
            if (rows[row].met) line(rounded->rows[row]);
            else out << "{},\n";
        out << "}};\n";
    }

    std::size_t seen = 0;

private:
    static constexpr std::size_t MEMORY = 1'500'000;

    struct Row {
        float weights[Net::WIDTH];
        bool met = false;       // many cannot occur
        float squares = 0.01f;  // the running mean of its squared gradients

        void descend(const float* gradient, float square, float rate, float most) {
            squares += 0.002f * (square - squares);
            const float step = rate / std::sqrt(squares + 1e-6f);
            for (int unit = 0; unit < Net::WIDTH; ++unit)
                weights[unit] = std::clamp(weights[unit] - step * gradient[unit], -most, most);
        }
    };

    std::vector<Row> rows;
    Row output;
    std::vector<Example> examples;
    int fresh = 0;

    float learn(const Example& example, float rate) {
        float sums[Net::WIDTH] = {}, to_rows[Net::WIDTH], to_output[Net::WIDTH];
        for (int row : example.rows)
            for (int unit = 0; unit < Net::WIDTH; ++unit) sums[unit] += rows[row].weights[unit];
        float doublings = 0, row_square = 0, output_square = 0;
        for (int unit = 0; unit < Net::WIDTH; ++unit) {
            sums[unit] = std::clamp(sums[unit], 0.0f, 1.0f);
            doublings += sums[unit] * sums[unit] * output.weights[unit];
        }
        const float error = 1 / (1 + std::exp2(-doublings)) - example.target;
        for (int unit = 0; unit < Net::WIDTH; ++unit) {
            to_output[unit] = error * sums[unit] * sums[unit];
            to_rows[unit] = (sums[unit] < 1) * error * 2 * sums[unit] * output.weights[unit];
            row_square += to_rows[unit] * to_rows[unit] / Net::WIDTH;
            output_square += to_output[unit] * to_output[unit] / Net::WIDTH;
        }
        // The limits keep the rounded network's sums within 16 and 32 bits.
        for (int row : example.rows) rows[row].descend(to_rows, row_square, rate, 4);
        output.descend(to_output, output_square, rate, 16);
        return error;
    }

    void round() {
        for (int unit = 0; unit < Net::WIDTH; ++unit) {
            rounded->output[unit] = std::lround(output.weights[unit] * Net::OUTPUT_ONE);
            for (int row = 0; row < Net::ROWS; ++row)
                rounded->rows[row][unit] = std::lround(rows[row].weights[unit] * Net::ONE);
        }
    }
};
