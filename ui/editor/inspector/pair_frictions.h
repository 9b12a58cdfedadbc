#pragma once

#include <QString>

#include <string>

namespace impetus {

struct Results;

/// A line for each body that this one touches in the run, with the frictions of the pair. Empty if it touches none.
QString pairFrictionsOf(const Results& results, const std::string& body);

} // namespace impetus
