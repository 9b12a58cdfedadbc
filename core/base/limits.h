#pragma once

#include "core/storeys.h"

#include <cstddef>

// Input past any of these is refused.
namespace impetus::base::limits {

constexpr std::size_t fileBytes = std::size_t{16} << 20;
constexpr std::size_t fileBytesWithData = std::size_t{80} << 20;
constexpr std::size_t nesting = 32;
constexpr std::size_t lanes = 8;
constexpr std::size_t bodies = 20'000;
/// Of forces, of joints and of inputs, each.
constexpr std::size_t items = 100'000;
constexpr std::size_t unknowns = 200;
/// Of a student's files in one lane, and of the numbers in all such files of a scene.
constexpr std::size_t resultFiles = 20;
constexpr std::size_t resultNumbers = 1'500'000;
constexpr std::size_t sliders = 12;
constexpr std::size_t charts = 24;
constexpr std::size_t readouts = 6;
constexpr std::size_t tasks = 20;
/// Of the values that one number is drawn from; and the last variant.
constexpr double drawnValues = 1e6;
constexpr int variant = 1'000'000;
/// Of one class set.
constexpr int worksheets = 500;
constexpr std::size_t catalogueBytes = std::size_t{8} << 20;
constexpr std::size_t oneSidedSprings = 2'000;
/// Fluids times uniform forces.
constexpr std::size_t upthrusts = 64;
constexpr std::size_t textBytes = 1000;
constexpr std::size_t notesBytes = 50'000;
constexpr std::size_t settings = 200;
constexpr std::size_t vertices = 64;
constexpr std::size_t stages = 8;
/// Of a splitting's kicks, and of a multistep method's steps.
constexpr std::size_t kicks = 32;
constexpr std::size_t earlierSteps = 8;
constexpr std::size_t bodiesInJointCoordinates = 32;
constexpr double steps = 1e8;
constexpr std::size_t parameters = 200;
constexpr std::size_t keyFormulas = 10'000;
/// Of keys whose formulas each need the next.
constexpr std::size_t formulaChain = 200;
constexpr std::size_t formulaForces = 2'000;
constexpr std::size_t bodiesInFormula = 16;
/// Of the formulas on one chart.
constexpr std::size_t series = 8;
/// Of `set` inputs; and of those times the bodies, forces and joints, since each makes a copy of the scene.
constexpr std::size_t changes = 100;
constexpr std::size_t changedItems = 100'000;
/// Of a file of measurements: as it is stored, and once an archive is unpacked.
constexpr std::size_t dataBytes = std::size_t{100} << 20;
constexpr std::size_t unpackedBytes = std::size_t{200} << 20;
constexpr std::size_t dataRows = 2'000'000;
constexpr std::size_t dataColumns = 256;
constexpr std::size_t dataCells = 10'000'000;
constexpr std::size_t dataRuns = 100;
constexpr std::size_t sheets = 200;
constexpr std::size_t freeValues = 12;
constexpr std::size_t tracks = 50;
/// Pegs and discs, on one rope.
constexpr std::size_t guides = 32;
constexpr std::size_t trackPoints = 200;
constexpr std::size_t formulaBytes = 2000;
/// Of brackets, functions and powers within one another.
constexpr int formulaDepth = 50;
/// In one graph, derivatives included.
constexpr std::size_t formulaOperations = 50'000;

} // namespace impetus::base::limits
