#pragma once

#include "core/base/formula/tape.h"
#include "core/scene/schema/quantity.h"

#include <limits>

namespace impetus::physics {

class Model;
struct Frame;

/// The angles of swing at the last frame that a gauge read, with their whole turns. Empty at the start of a run.
using Swings = std::vector<double>;

/// A formula, ready to be read from the frames of one lane. Safe to share between threads.
class Gauge {
public:
    enum Mode {
        AsValue,
        /// A condition reads as a number that rises through zero where it turns true. Any other formula is itself.
        AsCrossing
    };

    /// The model must outlive it. It sees from a frame, if one is named. Throws FormulaError.
    Gauge(const Model& model, std::string_view formula, Mode mode = AsValue, const std::string& seenFrom = {});

    /// Give it a run's frames in order, less than half a swing's turn apart.
    double read(const Frame& frame, Swings& swings) const;
    /// An angle of swing is then within half a turn.
    double read(const Frame& frame) const;

    /// The two halves of read(): what the formula needs, by input, and its value from those.
    void readInputs(const Frame& frame, Swings& swings, std::vector<double>& inputs) const;
    double valueOf(const Frame& frame, std::span<const double> inputs) const;
    const Tape& tapeFor(const Frame& frame) const;
    /// What it reads as, where the two sides of a condition are equal.
    double atEquality() const { return m_isStrict ? -std::numeric_limits<double>::min() : 0; }
    /// Whether it reads only the time, places and velocities.
    bool isOfCoordinates() const;
    /// Whether it reads a force that statics leaves open in this frame.
    bool isIndeterminateIn(const Frame& frame) const;
    /// Whether any quantity that it reads has the trait.
    bool uses(Quantity::Trait trait) const;

private:
    double readInput(const Frame& frame, Swings& swings, int input) const;

    const Model& m_model;
    std::vector<Reading> m_readings;
    /// One for each revision of the model, whose keys are its constants.
    std::vector<Tape> m_tapes;
    /// For `<` and `>`, which are still false where the two sides are equal.
    bool m_isStrict = false;
};

} // namespace impetus::physics
